# docs/audit.md describes the keys.
format: 1
title: Sand cat
# The paper prints only its own methods, with an undefined symbol in the guided moves and a slip in V1.
reconstructed: [ga, bpso, bgwo, sbscso, pbscso, bscso-v1]
held_out: sand-cat-held-out
readings:
  sand-cat-shifted: shifted schedule
  generational-ga: {title: generational GA, study: sand-cat-rivals, labels: [ga]}
  bgwo1: {title: BGWO's first form, study: sand-cat-rivals, labels: [bgwo]}
  slow-bpso: {title: slow BPSO, study: sand-cat-rivals, labels: [bpso]}
  sand-cat-rivals: all three weaker rivals
  no-elite-ga: {title: GA without an elite, study: sand-cat-no-elite, labels: [ga]}
  sand-cat-no-elite: all three without an elite
headlines:
  A1: the two-stage schedule helps on nearly every data set
  A2: the two-stage schedule helps on average
  A7: PBSCSO is the most accurate
  A11: PBSCSO has the best fitness
  A16: the two-stage schedule searches more
claims:
  A1:
    statement: CBSCSO reaches a lower mean fitness than BSCSO on at least 7 of the 8 data sets.
    paper: 7 of 8
    checks:
      - {kind: rank, of: cbscso, against: [bscso], measure: fitness, alone: true, over: 7}
  A2:
    statement: Averaged over the data sets, CBSCSO reaches a lower fitness than BSCSO.
    paper: lower
    checks:
      - {kind: rank, of: cbscso, against: [bscso], measure: fitness, alone: true, over: average}
  A3:
    statement: SBSCSO converges in fewer iterations than BSCSO on every data set.
    paper: 8 of 8
    checks:
      - {kind: rank, of: sbscso, against: [bscso], measure: convergence, alone: true}
  A4:
    statement: Of the eight transfer functions, S3 gives BSCSO the highest average accuracy.
    paper: rank 1
    checks:
      - kind: rank
        of: bscso
        against: [bscso-s1, bscso-s2, bscso-s4, bscso-v1, bscso-v2, bscso-v3, bscso-v4]
        measure: accuracy
        over: average
  A5:
    statement: PBSCSO is the most accurate on Breast cancer, Heart, Lymphography, SPECT, Wine and
      Zoo, and BGWO shares that place on Breast cancer.
    paper: 6 of 6; rank 1
    checks:
      - kind: rank
        of: pbscso
        measure: accuracy
        datasets: [breastcancer, heart, lymphography, spect, wine, zoo]
      - {kind: rank, of: bgwo, measure: accuracy, datasets: [breastcancer]}
  A6:
    statement: On WDBC and Ionosphere, BSCSO is the most accurate and PBSCSO comes second.
    paper: 2 of 2; 2 of 2
    checks:
      - {kind: rank, of: bscso, measure: accuracy, datasets: [wdbc, ionosphere]}
      - {kind: rank, of: pbscso, measure: accuracy, datasets: [wdbc, ionosphere], place: 2}
  A7:
    statement: Of the five methods, PBSCSO has the highest average accuracy.
    paper: rank 1
    checks:
      - {kind: rank, of: pbscso, measure: accuracy, over: average}
  A8:
    statement: PBSCSO's accuracy has the lowest average standard deviation.
    paper: rank 1
    checks:
      - {kind: rank, of: pbscso, measure: accuracy, statistic: std, over: average}
  A9:
    statement: PBSCSO has the best fitness on Breast cancer, WDBC, Lymphography, SPECT, Ionosphere
      and Zoo.
    paper: 6 of 6
    checks:
      - kind: rank
        of: pbscso
        measure: fitness
        datasets: [breastcancer, wdbc, lymphography, spect, ionosphere, zoo]
  A10:
    statement: BPSO has the best fitness on Wine and BSCSO on Heart; PBSCSO comes second on both.
    paper: rank 1; rank 1; 2 of 2
    checks:
      - {kind: rank, of: bpso, measure: fitness, datasets: [wine]}
      - {kind: rank, of: bscso, measure: fitness, datasets: [heart]}
      - {kind: rank, of: pbscso, measure: fitness, datasets: [wine, heart], place: 2}
  A11:
    statement: Of the five methods, PBSCSO has the lowest average fitness.
    paper: rank 1
    checks:
      - {kind: rank, of: pbscso, measure: fitness, over: average}
  A12:
    statement: PBSCSO's fitness has the lowest average standard deviation.
    paper: rank 1
    checks:
      - {kind: rank, of: pbscso, measure: fitness, statistic: std, over: average}
  A13:
    statement: On most data sets PBSCSO beats GA, BPSO and BGWO in accuracy, and those and BSCSO in
      fitness, taking one rival at a time.
    paper: most, in all 7 pairings
    checks:
      - {kind: rank, of: pbscso, against: [ga], measure: accuracy, alone: true, over: most}
      - {kind: rank, of: pbscso, against: [bpso], measure: accuracy, alone: true, over: most}
      - {kind: rank, of: pbscso, against: [bgwo], measure: accuracy, alone: true, over: most}
      - {kind: rank, of: pbscso, against: [ga], measure: fitness, alone: true, over: most}
      - {kind: rank, of: pbscso, against: [bpso], measure: fitness, alone: true, over: most}
      - {kind: rank, of: pbscso, against: [bgwo], measure: fitness, alone: true, over: most}
      - {kind: rank, of: pbscso, against: [bscso], measure: fitness, alone: true, over: most}
  A14:
    statement: On most data sets PBSCSO keeps fewer features than all of BPSO, BGWO and BSCSO.
    paper: most
    caveat: the best subsets known fail it too
    checks:
      - {kind: rank, of: pbscso, against: [bpso, bgwo, bscso], measure: size, alone: true, over: most}
  A15:
    statement: PBSCSO and GA keep about as many features on every data set. We allow a gap of one
      feature or a tenth of all features, whichever is more.
    paper: 8 of 8
    checks:
      - {kind: size, of: pbscso, near: ga, within: 1, within_share: 0.1}
  A16:
    statement: The two-stage schedule makes a larger share of search moves than the linear one.
    paper: larger
    checks:
      - {kind: schedule, of: cbscso, against: bscso}
