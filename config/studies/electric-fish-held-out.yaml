# The paper's protocol on 70% of the rows, with each subset then scored on the other 30%.
format: 1
extends: electric-fish
title: Electric fish, with rows held out
protocol:
  held_out: 0.3
optimizers:
  bqoxefo: {optimizer: bqoxefo}
  efo: {optimizer: efo}
  osa: {optimizer: osa}
  pso: {optimizer: pso, settings: {population: 50, strict: true}}
  sos: {optimizer: sos}
  all-features: {optimizer: all-features, role: control}
