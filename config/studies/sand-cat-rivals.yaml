# Other readings: the rivals in weaker forms that are common in MATLAB code.
format: 1
extends: sand-cat
title: Sand cat swarm, weaker rivals
proposed: null
optimizers:
  ga: {optimizer: ga, settings: {survivors: generational, weights: complement}}
  bpso: {optimizer: bpso, settings: {max_velocity: 0.5}}
  bgwo: {optimizer: bgwo, settings: {form: bgwo1}}
