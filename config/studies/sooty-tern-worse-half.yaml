# Another reading: the terns that are worse than the mean breed, as in the paper's Algorithm 1.
format: 1
extends: sooty-tern
title: Sooty tern, the worse half breeds
datasets: [iris, immunotherapy, wine, zoo, hepatitis, forest-types, dermatology, ionosphere,
  divorce, scadi, lsvt, malicious-executable] # all but the four costliest
runs: 10
optimizers:
  stoa-ga: {optimizer: stoa-ga, settings: {genetic_half: worse-half}}
