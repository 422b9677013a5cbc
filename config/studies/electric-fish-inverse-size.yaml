# Another reconstruction of eq. 15: f = 0.8 accuracy + 0.2 D/|m|.
format: 1
extends: electric-fish
title: Electric fish, inverse-size fitness
protocol:
  fitness: inverse-size
optimizers:
  bqoxefo: {optimizer: bqoxefo}
  efo: {optimizer: efo}
  osa: {optimizer: osa}
  pso: {optimizer: pso, settings: {population: 50, strict: true}}
  sos: {optimizer: sos}
