# Only the new entrant is computed. The other runs are the arena's published ones.
format: 1
title: Hill climbing in the arena
joins: arena
datasets: [wine, wdbc]
proposed: climb
optimizers:
  climb: {optimizer: "../climb.py:climb", title: Climbing}
report:
  standard: []
  tables:
    standings: {kind: overview, measures: [fitness, held_out_score, share_selected]}
