# The weaker rivals once more, with a GA that keeps no parent at all.
format: 1
extends: sand-cat
title: Sand cat swarm, weaker rivals and no elite
proposed: null
optimizers:
  ga: {optimizer: ga, settings: {survivors: children, weights: complement}}
  bpso: {optimizer: bpso, settings: {max_velocity: 0.5}}
  bgwo: {optimizer: bgwo, settings: {form: bgwo1}}
