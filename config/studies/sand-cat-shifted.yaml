# Another reading of eq. 18: its second stage counts time from 0.4 T, which makes it continuous.
format: 1
extends: sand-cat
title: Sand cat swarm, shifted schedule
optimizers:
  pbscso: {optimizer: pbscso, settings: {schedule: shifted}}
  cbscso: {optimizer: cbscso, settings: {schedule: shifted}, role: variant}
