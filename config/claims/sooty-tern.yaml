# docs/audit.md describes the keys.
format: 1
title: Sooty tern
reconstructed: all # the text at hand has lost its displayed equations
held_out: sooty-tern-held-out
readings:
  sooty-tern-published: STOA as published
  sooty-tern-worse-half: the worse half breeds
headlines:
  B1: STOA-GA is the most accurate on all but two data sets
  B6: STOA-GA keeps the fewest features on wide data
  B10: STOA-GA mostly has the best fitness
  B12: STOA-GA mostly converges fastest
claims:
  B1:
    statement: Hepatitis and LSVT voice aside, STOA-GA is the most accurate of the six methods on
      every data set.
    paper: 14 of 14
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
    checks:
      - {kind: quoted, of: stoa-ga, datasets: [malicious-executable], percent: 99.73, source: mean}
  B5:
    statement: STOA-GA keeps the fewest features on most data sets, though not on Wine, Forest types
      or Dermatology.
    paper: most; 0 of 3
    checks:
      - {kind: rank, of: stoa-ga, measure: size, over: most}
      - {kind: rank, of: stoa-ga, measure: size, datasets: [wine, forest-types, dermatology], over: none}
  B6:
    statement: STOA-GA keeps the fewest features on every data set that has more than 100.
    paper: 6 of 6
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
    statement: STOA-GA's fitness is good at every dimensionality. We ask for the best mean on most
      data sets.
    paper: good
    checks:
      - {kind: rank, of: stoa-ga, measure: fitness, over: most}
  B11:
    statement: STOA-GA is comparatively stable. We ask for the lowest standard deviation of fitness
      on most data sets.
    paper: stable
    checks:
      - {kind: rank, of: stoa-ga, measure: fitness, statistic: std, over: most}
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
