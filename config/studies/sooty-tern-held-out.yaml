# The paper's protocol on 70% of the rows, with each subset then scored on the other 30%.
format: 1
extends: sooty-tern
title: Sooty tern, with rows held out
datasets: [iris, immunotherapy, wine, zoo, hepatitis, forest-types, dermatology, ionosphere,
  divorce, scadi, lsvt, malicious-executable] # all but the four costliest
runs: 10
protocol:
  held_out: 0.3
optimizers:
  stoa-ga: {optimizer: stoa-ga}
  stoa: {optimizer: stoa}
  ga: {optimizer: ga, settings: {population: 30, crossover: 0.95, mutation: 0.05, genes: real}}
  pso: {optimizer: pso}
  sho: {optimizer: sho}
  epo: {optimizer: epo}
  all-features: {optimizer: all-features, role: control}
