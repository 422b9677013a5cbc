# As arena-wide, with logistic regression in place of k-NN.
format: 1
extends: arena-wide
title: The arena, wide tables, linear model
protocol:
  model: linear
