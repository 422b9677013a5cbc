# Another reading: STOA as the paper describes it, and not as its author's code has it.
format: 1
extends: sooty-tern
title: Sooty tern, STOA as published
datasets: [iris, immunotherapy, wine, zoo, hepatitis, forest-types, dermatology, ionosphere,
  divorce, scadi, lsvt, malicious-executable] # all but the four costliest
runs: 10
optimizers:
  stoa-ga: {optimizer: stoa-ga, settings: {form: published}}
  stoa: {optimizer: stoa, settings: {form: published}}
