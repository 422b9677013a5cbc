# As arena-regression, with ridge regression in place of k-NN.
format: 1
extends: arena-regression
title: The arena, regression, linear model
protocol:
  model: linear
