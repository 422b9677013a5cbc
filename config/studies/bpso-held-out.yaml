# The paper's protocol on 70% of the rows, with each subset then scored on the other 30%.
format: 1
extends: bpso
title: Binary particle swarm, with rows held out
runs: 10
protocol:
  held_out: 0.3
optimizers:
  sbpso: {optimizer: sbpso}
  vbpso: {optimizer: vbpso}
  lbpso: {optimizer: lbpso}
  all-features: {optimizer: all-features, role: control}
