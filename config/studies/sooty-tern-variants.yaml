# Other readings: STOA-GA keeps only better children, GA replaces its generations, and SHO is not repaired.
format: 1
extends: sooty-tern
title: Sooty tern, other variants
optimizers:
  stoa-ga: {optimizer: stoa-ga, settings: {greedy: true}}
  ga:
    optimizer: ga
    settings: {population: 30, crossover: 0.95, mutation: 0.05, genes: real, survivors: generational}
  sho: {optimizer: sho, settings: {form: released}}
