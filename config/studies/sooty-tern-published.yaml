# Another reading: STOA as the paper describes it, and not as its author's code has it.
format: 1
extends: sooty-tern
title: Sooty tern, STOA as published
optimizers:
  stoa-ga: {optimizer: stoa-ga, settings: {form: published}}
  stoa: {optimizer: stoa, settings: {form: published}}
