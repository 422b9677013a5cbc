# docs/audit.md describes the keys.
format: 1
title: Electric fish
reconstructed: all # the text at hand has lost its displayed equations
held_out: electric-fish-held-out
readings:
  electric-fish-additive: additive fitness
  electric-fish-inverse-size: inverse-size fitness
  electric-fish-best-of-10: best of 10 splits
  electric-fish-binary: binary fish scored late
  rank-sum: {title: rank-sum test, test: rank-sum}
headlines:
  D1: BQOXEFO ranks first on every data set
  D4: BQOXEFO always keeps a single feature
  D6: BQOXEFO mostly beats each rival significantly
claims:
  D1:
    statement: BQOXEFO has the best mean fitness on all five data sets.
    paper: 5 of 5
    checks:
      - {kind: rank, of: bqoxefo, measure: fitness}
  D2:
    statement: On all five data sets, no rival's best run beats BQOXEFO's.
    paper: 5 of 5
    checks:
      - {kind: rank, of: bqoxefo, measure: fitness, statistic: best}
  D3:
    statement: BQOXEFO is very stable. We ask for the lowest standard deviation of fitness on most
      data sets.
    paper: most
    checks:
      - {kind: rank, of: bqoxefo, measure: fitness, statistic: std, over: most}
  D4:
    statement: BQOXEFO's mean subset has one feature on all five data sets.
    paper: 5 of 5
    checks:
      - {kind: size, of: bqoxefo, near: 1}
  D5:
    statement: On the first two data sets BQOXEFO's curve lies above all the others.
    paper: 2 of 2
    untestable: the two data sets are unknown, and on our stand-in Iris every rival has the optimum
      within 500 evaluations, so nobody can lead
  D6:
    statement: The signed-rank test favours BQOXEFO over EFO, OSA, PSO and SOS. We ask for this on
      most data sets, taking one rival at a time.
    paper: wins all 4 pairings
    caveat: SOS leaves no room on Iris and Wine
    checks:
      - {kind: significant, of: bqoxefo, against: efo, over: most}
      - {kind: significant, of: bqoxefo, against: osa, over: most}
      - {kind: significant, of: bqoxefo, against: pso, over: most}
      - {kind: significant, of: bqoxefo, against: sos, over: most}
  D7:
    statement: The orthogonal crossover helps more on the whole population than within the active
      or the passive phase.
    paper: helps more
    untestable: the paper shows no data for this and does not define those variants
