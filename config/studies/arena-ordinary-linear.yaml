# As arena-ordinary, with logistic regression in place of k-NN.
format: 1
extends: arena-ordinary
title: The arena, ordinary tables, linear model
protocol:
  model: linear
