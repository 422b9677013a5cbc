# Written before the study was run. docs/audit.md describes the keys.
format: 1
title: Hill climbing
readings:
  rank-sum: {title: rank-sum test, test: rank-sum}
claims:
  H1:
    statement: Climbing reaches a significantly better fitness than random search on both data sets.
    paper: both
    checks:
      - {kind: significant, of: climb, against: random}
  H2:
    statement: Climbing has the best mean fitness, averaged over the data sets.
    paper: rank 1
    checks:
      - {kind: rank, of: climb, measure: fitness, over: average}
