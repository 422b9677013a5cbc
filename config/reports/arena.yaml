tables:
  standings:
    kind: overview
    measures: [fitness, held_out_score, share_selected, stability, cpu_seconds]
    caption: The arena's standings.
  merit: &merit
    kind: merit
    needs: [proposed, held-out]
    over_features: 20
    reserved: [parkinsons, forest-types, wpbc, divorce, libras, hill-valley, musk1, scadi,
      malicious-executable, parkinsons-speech]
    published: [bscso, pbscso, bgwo, ga, sbpso, vbpso, lbpso, pso, stoa, stoa-ga, sho, epo, efo,
      bqoxefo, osa, sos]
    reference: all-features
    aims: {as_good: 0.85, budget_share: 0.3333, held_out_lag: 0.01, share_selected: 0.3}
    caption: Three figures of merit.
  merit-by-dataset:
    <<: *merit
    kind: merit-by-dataset
    caption: The figures of merit on each data set.
figures:
  progress: {kind: progress, compact: true, caption: Progress of each entrant.}
  both-ranks:
    kind: ranks
    measure: fitness
    beside: held_out_score
    needs: [held-out]
    caption: Mean ranks by the fitness that guided the search, and on rows that no step saw.
  size-ranks: {kind: ranks, measure: n_selected, caption: Mean ranks by subset size.}
  trade-off:
    kind: scatter
    x: share_selected
    y: held_out_score
    caption: Held-out score against subset size.
  stability: {kind: bars, measure: stability, caption: Stability of the chosen subsets.}
  time: {kind: bars, measure: cpu_seconds, caption: Time of one search.}
