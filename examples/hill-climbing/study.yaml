# The paper's main study. It is named for this folder.
format: 1
title: Hill climbing with restarts
datasets: [wine, wdbc]
runs: 8
protocol: {evaluations: 300, diversity: true}
proposed: climb
optimizers:
  climb: {optimizer: "climb.py:climb", title: Climbing}
  no-restarts: {optimizer: "climb.py:climb", settings: {patience: null}, role: variant, title: No restarts}
  woa: {optimizer: woa}
  de: {optimizer: de}
  nsga2: {optimizer: nsga2, settings: {population: 20}}
  random: {optimizer: random, role: control}
sweep:
  climb: {flips: [1, 2, 4]}
report:
  standard: [protocol, settings, hypervolume, fronts, diversity, sweep-climb]
  tables:
    fitness-tests: {kind: compact, measure: fitness}
    new-rows: {kind: compact, measure: held_out_score}
    ablation:
      kind: ablation
      changes: {Restarts: [climb, no-restarts]}
      caption: What the restarts bring.
  figures:
    spread: {kind: boxes, measure: fitness}
