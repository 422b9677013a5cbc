# Another reading of steps 1 to 5: positions are bits, and all fish are scored after all have moved.
format: 1
extends: electric-fish
title: Electric fish, binary and scored late
optimizers:
  bqoxefo: {optimizer: bqoxefo, settings: {binary_state: overwrite, evaluation: late}}
  efo: {optimizer: efo, settings: {binary_state: overwrite, evaluation: late}}
