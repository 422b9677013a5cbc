# docs/audit.md describes the keys.
format: 1
title: Binary PSO
reconstructed: all # the text at hand has lost its displayed equations
note: The paper states neither scaling nor split. Our default, raw features and a 70/30 holdout, came
  closest to C1 to C9 among eight readings that we tried beforehand, so agreement there is weak evidence.
held_out: bpso-held-out
readings:
  bpso-as-worded: bit rule as worded
  bpso-min-max: scaled features
headlines:
  C2: VBPSO gains 17.15 points on Sonar
  C10: selection gains accuracy on all the unnamed data sets
  C11: VBPSO is the most accurate
  C12: VBPSO gains 3.29 points on average
claims:
  C1:
    statement: SBPSO's gain over all features on Sonar, in points of accuracy.
    paper: "11.51"
    checks:
      - {kind: quoted, of: sbpso, minus: all-features, datasets: [sonar], percent: 11.51, source: run}
  C2:
    statement: VBPSO's gain over all features on Sonar, in points of accuracy.
    paper: "17.15"
    checks:
      - {kind: quoted, of: vbpso, minus: all-features, datasets: [sonar], percent: 17.15, source: run}
  C3:
    statement: LBPSO's gain over all features on Sonar, in points of accuracy.
    paper: "12.74"
    checks:
      - {kind: quoted, of: lbpso, minus: all-features, datasets: [sonar], percent: 12.74, source: run}
  C4:
    statement: SBPSO's gain over all features on Glass, in points of accuracy.
    paper: "6.46"
    checks:
      - {kind: quoted, of: sbpso, minus: all-features, datasets: [glass], percent: 6.46, source: run}
  C5:
    statement: VBPSO's gain over all features on Glass, in points of accuracy.
    paper: "5.29"
    checks:
      - {kind: quoted, of: vbpso, minus: all-features, datasets: [glass], percent: 5.29, source: run}
  C6:
    statement: LBPSO's gain over all features on Glass, in points of accuracy.
    paper: "7.25"
    checks:
      - {kind: quoted, of: lbpso, minus: all-features, datasets: [glass], percent: 7.25, source: run}
  C7:
    statement: SBPSO's gain over all features on Seeds, in points of accuracy.
    paper: "2.20"
    checks:
      - {kind: quoted, of: sbpso, minus: all-features, datasets: [seeds], percent: 2.20, source: run}
  C8:
    statement: VBPSO's gain over all features on Seeds, in points of accuracy.
    paper: "1.96"
    checks:
      - {kind: quoted, of: vbpso, minus: all-features, datasets: [seeds], percent: 1.96, source: run}
  C9:
    statement: LBPSO's gain over all features on Seeds, in points of accuracy.
    paper: "2.86"
    checks:
      - {kind: quoted, of: lbpso, minus: all-features, datasets: [seeds], percent: 2.86, source: run}
  C10:
    statement: On each of the eight other data sets, SBPSO, VBPSO and LBPSO all beat using every
      feature.
    paper: 8 of 8; 8 of 8; 8 of 8
    checks:
      - &gains
        kind: rank
        of: sbpso
        against: [all-features]
        measure: accuracy
        alone: true
        datasets: [iris, wine, wdbc, breastcancer, ionosphere, heart, vehicle, parkinsons]
      - {<<: *gains, of: vbpso}
      - {<<: *gains, of: lbpso}
  C11:
    statement: Of the three variants, VBPSO has the highest average accuracy.
    paper: rank 1
    checks:
      - {kind: rank, of: vbpso, measure: accuracy, over: average}
  C12:
    statement: VBPSO's gain over all features, averaged over the 11 data sets.
    paper: "3.29"
    checks:
      - {kind: quoted, of: vbpso, minus: all-features, percent: 3.29, source: run}
