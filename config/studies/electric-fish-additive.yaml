# Another reconstruction of eq. 15: f = accuracy + 0.8 (1 - |m|/D).
format: 1
extends: electric-fish
title: Electric fish, additive fitness
protocol:
  fitness: additive
  size_weight: 0.8
optimizers:
  bqoxefo: {optimizer: bqoxefo}
  efo: {optimizer: efo}
  osa: {optimizer: osa}
  pso: {optimizer: pso, settings: {population: 50, strict: true}}
  sos: {optimizer: sos}
