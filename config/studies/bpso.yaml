# Zhou, Hou and Song: wrapper feature selection by binary particle swarm optimization
format: 1
title: Binary particle swarm
datasets: [sonar, glass, seeds, iris, wine, wdbc, breastcancer, ionosphere, heart, vehicle, parkinsons]
stand_ins: [iris, wine, wdbc, breastcancer, ionosphere, heart, vehicle, parkinsons]
runs: 30 # our choice
protocol:
  model: knn
  neighbors: 5
  scaling: raw # the paper mentions none
  validation: holdout # our choice
  test_share: 0.3
  by_subject: false
  held_out: null
  fitness: weighted # eq. 6, rebuilt from the prose
  size_weight: 0.01
  evaluations: 612 # 12 particles, at the start and in each of 50 iterations
proposed: vbpso
optimizers:
  sbpso: {optimizer: sbpso}
  vbpso: {optimizer: vbpso}
  lbpso: {optimizer: lbpso}
  all-features: {optimizer: all-features, role: control}
  random: {optimizer: random, role: control}
  optimum: {optimizer: exhaustive, role: optimum, up_to_features: 16, title: Optimum}
