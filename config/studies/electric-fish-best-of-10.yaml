# Another reading of ACCmax, "the highest accuracy of m repeats": m is 10, and not 1.
format: 1
extends: electric-fish
title: Electric fish, best of 10 splits
protocol:
  best_of: 10
optimizers:
  bqoxefo: {optimizer: bqoxefo}
  efo: {optimizer: efo}
  osa: {optimizer: osa}
  pso: {optimizer: pso, settings: {population: 50, strict: true}}
  sos: {optimizer: sos}
