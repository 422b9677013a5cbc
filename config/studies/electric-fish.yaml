# Wang, Liu and Ding: binary quantization orthogonal crossover electric fish optimization
format: 1
title: Electric fish
datasets: [iris, wine, wdbc, ionosphere, sonar]
stand_ins: [iris, wine, wdbc, ionosphere, sonar]
runs: 10
protocol:
  model: knn
  neighbors: 3
  scaling: min-max # our choice
  validation: holdout # our choice
  test_share: 0.3
  by_subject: false
  held_out: null
  fitness: weighted # 1 - f for f = 0.8 accuracy + 0.2 (1 - |m|/D); the form is our reconstruction
  size_weight: 0.2
  evaluations: 3000
maximised: true
proposed: bqoxefo
optimizers:
  bqoxefo: {optimizer: bqoxefo}
  efo: {optimizer: efo}
  osa: {optimizer: osa}
  pso: {optimizer: pso, settings: {population: 50, strict: true}}
  sos: {optimizer: sos}
  # The ablation: each of BQOXEFO's three changes alone, and each left out.
  qox-only: {optimizer: bqoxefo, settings: {dynamic_bounds: false, sine_step: false}, role: variant, title: EFO + QOX}
  bounds-only: {optimizer: bqoxefo, settings: {orthogonal_crossover: false, sine_step: false}, role: variant, title: EFO + bounds}
  sine-only: {optimizer: bqoxefo, settings: {orthogonal_crossover: false, dynamic_bounds: false}, role: variant, title: EFO + sine}
  no-qox: {optimizer: bqoxefo, settings: {orthogonal_crossover: false}, role: variant, title: Without QOX}
  no-bounds: {optimizer: bqoxefo, settings: {dynamic_bounds: false}, role: variant, title: Without bounds}
  no-sine: {optimizer: bqoxefo, settings: {sine_step: false}, role: variant, title: Without sine}
  random: {optimizer: random, role: control}
  optimum: {optimizer: exhaustive, role: optimum, up_to_features: 16, title: Optimum}
