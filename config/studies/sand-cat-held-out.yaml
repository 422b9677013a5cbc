# The paper's protocol on 70% of the rows, with each subset then scored on the other 30%.
format: 1
extends: sand-cat
title: Sand cat swarm, with rows held out
runs: 10
protocol:
  held_out: 0.3
optimizers:
  ga: {optimizer: ga}
  bpso: {optimizer: bpso}
  bgwo: {optimizer: bgwo}
  bscso: {optimizer: bscso}
  pbscso: {optimizer: pbscso}
  all-features: {optimizer: all-features, role: control}
