# The default search against the usual rankings. Judge it on the held-out score and the size: the
# fitness is of the rows that guided the search. Auto's constants were tuned on these tables.
format: 1
title: The arena, wide tables
datasets: [colon, leukemia, lymphoma, prostate-ge, tox-171, warp-ar10p, yale, relathe]
runs: 10
protocol:
  model: knn
  metric: balanced_accuracy
  scaling: robust
  validation: k-fold
  folds: 5
  by_subject: true
  held_out: 0.3
  fitness: weighted
  size_weight: 0.01
  evaluations: 1000
proposed: auto
optimizers:
  auto: {optimizer: auto}
  f-test: {optimizer: f-test}
  mrmr: {optimizer: mrmr}
  lasso: {optimizer: lasso}
  rfe: {optimizer: rfe}
  forest-importance: {optimizer: forest-importance}
  sift: {optimizer: sift}
  all-features: {optimizer: all-features, role: control}
