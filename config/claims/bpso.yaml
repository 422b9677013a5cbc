# docs/audit.md describes the keys.
format: 1
title: Binary PSO
reconstructed: all # the text at hand has lost its displayed equations
note: The paper states neither scaling nor split. Our default, raw features and a 70/30 holdout, came
  closest to C1 to C9 among eight readings that we tried beforehand, so agreement there is weak evidence.
  None of the nine gains is a multiple of one test row, so we judge them as means.
held_out: bpso-held-out
readings:
  bpso-as-worded: bit rule as worded
  bpso-min-max: scaled features
headlines:
  C2: VBPSO gains 17.15 points on Sonar
  C11: VBPSO is the most accurate
claims:
  C1:
    statement: SBPSO's gain over all features on Sonar, in points of accuracy.
    paper: "11.51"
    caveat: &picked protocol picked to match
    checks:
      - {kind: quoted, of: sbpso, minus: all-features, datasets: [sonar], percent: 11.51, source: mean}
  C2:
    statement: VBPSO's gain over all features on Sonar, in points of accuracy.
    paper: "17.15"
    caveat: *picked
    checks:
      - {kind: quoted, of: vbpso, minus: all-features, datasets: [sonar], percent: 17.15, source: mean}
  C3:
    statement: LBPSO's gain over all features on Sonar, in points of accuracy.
    paper: "12.74"
    caveat: *picked
    checks:
      - {kind: quoted, of: lbpso, minus: all-features, datasets: [sonar], percent: 12.74, source: mean}
  C4:
    statement: SBPSO's gain over all features on Glass, in points of accuracy.
    paper: "6.46"
    caveat: *picked
    checks:
      - {kind: quoted, of: sbpso, minus: all-features, datasets: [glass], percent: 6.46, source: mean}
  C5:
    statement: VBPSO's gain over all features on Glass, in points of accuracy.
    paper: "5.29"
    caveat: *picked
    checks:
      - {kind: quoted, of: vbpso, minus: all-features, datasets: [glass], percent: 5.29, source: mean}
  C6:
    statement: LBPSO's gain over all features on Glass, in points of accuracy.
    paper: "7.25"
    caveat: *picked
    checks:
      - {kind: quoted, of: lbpso, minus: all-features, datasets: [glass], percent: 7.25, source: mean}
  C7:
    statement: SBPSO's gain over all features on Seeds, in points of accuracy.
    paper: "2.20"
    caveat: *picked
    checks:
      - {kind: quoted, of: sbpso, minus: all-features, datasets: [seeds], percent: 2.20, source: mean}
  C8:
    statement: VBPSO's gain over all features on Seeds, in points of accuracy.
    paper: "1.96"
    caveat: *picked
    checks:
      - {kind: quoted, of: vbpso, minus: all-features, datasets: [seeds], percent: 1.96, source: mean}
  C9:
    statement: LBPSO's gain over all features on Seeds, in points of accuracy.
    paper: "2.86"
    caveat: *picked
    checks:
      - {kind: quoted, of: lbpso, minus: all-features, datasets: [seeds], percent: 2.86, source: mean}
  C10:
    statement: On each of the eight other data sets, SBPSO, VBPSO and LBPSO all beat using every
      feature.
    paper: 8 of 8; 8 of 8; 8 of 8
    untestable: any search passes, random search too, since a gain is measured on the rows that chose
      the subset
  C11:
    statement: Of the three variants, VBPSO has the highest average accuracy.
    paper: rank 1
    checks:
      - {kind: rank, of: vbpso, measure: accuracy, over: average}
  C12:
    statement: VBPSO's gain over all features, averaged over the 11 data sets.
    paper: "3.29"
    untestable: eight of the data sets are unknown, and our stand-ins would decide the average
