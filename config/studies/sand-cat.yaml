# "Improved Binary Sand Cat Swarm Optimization Feature Selection Algorithm"
format: 1
title: Sand cat swarm
datasets: [breastcancer, wdbc, heart, lymphography, spect, ionosphere, wine, zoo]
runs: 30
protocol:
  model: knn
  neighbors: 5
  scaling: min-max # our choice
  validation: holdout
  test_share: 0.3 # our choice
  by_subject: false
  held_out: null
  fitness: mutual-information # eq. 22
  size_weight: 0.01
  evaluations: 1010 # 10 cats, at the start and in each of 100 iterations
proposed: pbscso
optimizers:
  ga: {optimizer: ga}
  bpso: {optimizer: bpso}
  bgwo: {optimizer: bgwo}
  bscso: {optimizer: bscso} # with transfer function S3
  pbscso: {optimizer: pbscso}
  cbscso: {optimizer: cbscso, role: variant}
  sbscso: {optimizer: sbscso, role: variant}
  bscso-s1: {optimizer: bscso, settings: {transfer: s1}, role: variant, title: BSCSO-S1}
  bscso-s2: {optimizer: bscso, settings: {transfer: s2}, role: variant, title: BSCSO-S2}
  bscso-s4: {optimizer: bscso, settings: {transfer: s4}, role: variant, title: BSCSO-S4}
  bscso-v1: {optimizer: bscso, settings: {transfer: v1}, role: variant, title: BSCSO-V1}
  bscso-v2: {optimizer: bscso, settings: {transfer: v2}, role: variant, title: BSCSO-V2}
  bscso-v3: {optimizer: bscso, settings: {transfer: v3}, role: variant, title: BSCSO-V3}
  bscso-v4: {optimizer: bscso, settings: {transfer: v4}, role: variant, title: BSCSO-V4}
  random: {optimizer: random, role: control}
  optimum: {optimizer: exhaustive, role: optimum, up_to_features: 16, title: Optimum}
