# The example optimizer against three of ours, under the default protocol.
format: 1
title: Simulated annealing
datasets: [wine, wdbc]
runs: 10
proposed: anneal
optimizers:
  anneal: {optimizer: "annealing.py:anneal", settings: {temperature: 0.005}, title: Annealing}
  sift: {optimizer: sift}
  vbpso: {optimizer: vbpso}
  random: {optimizer: random}
  all-features: {optimizer: all-features, role: control}
