# Every optimizer, with its own paper's settings, under one protocol.
format: 1
title: The arena
datasets: [iris, immunotherapy, seeds, breastcancer, glass, tic-tac-toe, heart, wine, zoo,
  lymphography, vehicle, hepatitis, spect, wdbc, dermatology, ionosphere, sonar, urban-land-cover,
  arrhythmia, lsvt,
  # Kept out of the development of sift:
  parkinsons, forest-types, wpbc, divorce, libras, hill-valley, musk1, scadi, malicious-executable,
  parkinsons-speech]
runs: 10
protocol:
  model: knn
  neighbors: 5
  scaling: min-max
  validation: k-fold
  folds: 5
  by_subject: true
  held_out: 0.3
  fitness: weighted
  size_weight: 0.01
  evaluations: 1000
proposed: sift
optimizers:
  sift: {optimizer: sift}
  bscso: {optimizer: bscso}
  pbscso: {optimizer: pbscso}
  bgwo: {optimizer: bgwo}
  ga: {optimizer: ga}
  sbpso: {optimizer: sbpso}
  vbpso: {optimizer: vbpso}
  lbpso: {optimizer: lbpso}
  pso: {optimizer: pso}
  stoa: {optimizer: stoa}
  stoa-ga: {optimizer: stoa-ga}
  sho: {optimizer: sho}
  epo: {optimizer: epo}
  efo: {optimizer: efo}
  bqoxefo: {optimizer: bqoxefo}
  osa: {optimizer: osa}
  sos: {optimizer: sos}
  random: {optimizer: random}
  forward: {optimizer: forward}
  chc: {optimizer: chc}
  all-features: {optimizer: all-features, role: control}
