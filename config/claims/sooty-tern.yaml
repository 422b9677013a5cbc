# docs/audit.md describes the keys.
format: 1
title: Sooty tern
reconstructed: all # the text at hand has lost its displayed equations
held_out: sooty-tern-held-out
readings:
  sooty-tern-published: STOA as published
  sooty-tern-worse-half: the worse half breeds
  released-sho: {title: SHO as released, study: sooty-tern-variants, labels: [sho]}
  generational-ga: {title: generational GA, study: sooty-tern-variants, labels: [ga]}
  greedy: {title: greedy STOA-GA, study: sooty-tern-variants, labels: [stoa-ga]}
  sooty-tern-variants: all three variants
headlines:
  B1: STOA-GA is the most accurate on all but two data sets
  B6: STOA-GA keeps the fewest features on wide data
  B10: STOA-GA mostly has a fitness in the better half
  B12: STOA-GA mostly converges fastest
claims:
  B1:
    statement: Hepatitis and LSVT voice aside, STOA-GA is the most accurate of the six methods on
      every data set.
    paper: 14 of 14
    caveat: the best subsets known just fail it too
    checks:
      - kind: rank
        of: stoa-ga
        measure: accuracy
        datasets: [iris, immunotherapy, tic-tac-toe, wine, zoo, forest-types, dermatology,
          ionosphere, divorce, urban-land-cover, scadi, arrhythmia, malicious-executable,
          parkinsons-speech]
  B2:
    statement: STOA-GA's mean accuracy on Tic-tac-toe, in percent.
    paper: "100"
    checks:
      - {kind: quoted, of: stoa-ga, datasets: [tic-tac-toe], percent: 100, source: mean}
  B3:
    statement: STOA-GA's mean accuracy on Divorce, in percent.
    paper: "100"
    checks:
      - {kind: quoted, of: stoa-ga, datasets: [divorce], percent: 100, source: mean}
  B4:
    statement: STOA-GA's mean accuracy on the malicious executables, in percent.
    paper: "99.73"
    caveat: random search scores the same
    checks:
      - {kind: quoted, of: stoa-ga, datasets: [malicious-executable], percent: 99.73, source: mean}
  B5:
    statement: STOA-GA keeps the fewest features on most data sets, though not on Wine, Forest types
      or Dermatology.
    paper: most; 0 of 3
    caveat: &not-best the best subsets known fail it too
    checks:
      - {kind: rank, of: stoa-ga, measure: size, over: most}
      - {kind: rank, of: stoa-ga, measure: size, datasets: [wine, forest-types, dermatology], over: none}
  B6:
    statement: STOA-GA keeps the fewest features on every data set that has more than 100.
    paper: 6 of 6
    caveat: *not-best
    checks:
      - kind: rank
        of: stoa-ga
        measure: size
        datasets: [urban-land-cover, scadi, arrhythmia, lsvt, malicious-executable, parkinsons-speech]
  B7:
    statement: STOA-GA takes longer than STOA.
    paper: slower
    untestable: &timing run time depends on the implementation, and all methods make equally many
      evaluations
  B8:
    statement: STOA-GA takes far less time than GA.
    paper: much faster
    untestable: *timing
  B9:
    statement: On most data sets STOA-GA takes less time than each of PSO, SHO and EPO.
    paper: most
    untestable: *timing
  B10:
    statement: STOA-GA's fitness is good at every dimensionality. We ask for a mean in the better
      half of the six methods on most data sets.
    paper: good
    checks:
      - {kind: rank, of: stoa-ga, measure: fitness, place: 3, or_better: true, over: most}
  B11:
    statement: STOA-GA is comparatively stable. We ask for a standard deviation of fitness in the
      lower half of the six methods on most data sets.
    paper: stable
    caveat: random search passes too
    checks:
      - {kind: rank, of: stoa-ga, measure: fitness, statistic: std, place: 3, or_better: true, over: most}
  B12:
    statement: STOA-GA converges faster. We ask for the lowest mean of the best-so-far curve on most
      data sets.
    paper: faster
    checks:
      - {kind: rank, of: stoa-ga, measure: curve, over: most}
  B13:
    statement: All six methods do poorly on LSVT voice. We ask that each is less accurate there than
      on its median data set.
    paper: 6 of 6
    checks:
      - {kind: hard, dataset: lsvt}
