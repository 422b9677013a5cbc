# Jia, Li and Sun (2022), doi 10.16383/j.aas.c200322
format: 1
title: Sooty tern with a genetic algorithm
datasets: [iris, immunotherapy, tic-tac-toe, wine, zoo, hepatitis, forest-types, dermatology,
  ionosphere, divorce, urban-land-cover, scadi, arrhythmia, lsvt, malicious-executable,
  parkinsons-speech]
stand_ins: [iris, immunotherapy, zoo, ionosphere, urban-land-cover, scadi, arrhythmia,
  parkinsons-speech]
runs: 30
protocol:
  model: svm
  log2_C: [-4, 8] # both ranges are our choice
  log2_gamma: [-10, 4]
  scaling: min-max
  validation: k-fold
  folds: 10 # our choice
  by_subject: false
  held_out: null
  fitness: weighted # eqs. 20-21, rebuilt from the prose
  size_weight: 0.01
  evaluations: 3030 # 30 individuals, at the start and in each of 100 iterations
proposed: stoa-ga
optimizers:
  stoa-ga: {optimizer: stoa-ga}
  stoa: {optimizer: stoa}
  ga: {optimizer: ga, settings: {population: 30, crossover: 0.95, mutation: 0.05, genes: real}}
  pso: {optimizer: pso}
  sho: {optimizer: sho}
  epo: {optimizer: epo}
  random: {optimizer: random, role: control, runs: 10}
