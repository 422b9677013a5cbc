# Another reading: a draw below the transfer function clears the bit, as the paper's prose says.
format: 1
extends: bpso
title: Binary particle swarm, bit rule as worded
optimizers:
  sbpso: {optimizer: sbpso, settings: {bit_rule: as-worded}}
  vbpso: {optimizer: vbpso, settings: {bit_rule: as-worded}}
  lbpso: {optimizer: lbpso, settings: {bit_rule: as-worded}}
