# Another reading: the features were scaled, although the paper does not say so.
format: 1
extends: bpso
title: Binary particle swarm, scaled features
protocol:
  scaling: min-max
optimizers:
  sbpso: {optimizer: sbpso}
  vbpso: {optimizer: vbpso}
  lbpso: {optimizer: lbpso}
  all-features: {optimizer: all-features, role: control}
