# Another reading: the terns that are worse than the mean breed, as in the paper's Algorithm 1.
format: 1
extends: sooty-tern
title: Sooty tern, the worse half breeds
optimizers:
  stoa-ga: {optimizer: stoa-ga, settings: {genetic_half: worse-half}}
