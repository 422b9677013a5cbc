tables:
  table-1: {kind: datasets, caption: "The paper's Table 1: the data sets."}
  table-2:
    kind: summary
    measure: fitness
    labels: &five [bqoxefo, efo, osa, pso, sos]
    statistics: {Mean: mean, Std: std, Max: best, ASS: size, Rank: rank}
    caption: "The paper's Table 2: fitness, mean subset size (ASS) and rank by the mean."
  table-3:
    kind: wilcoxon
    measure: fitness
    labels: *five
    adjusted: false
    caption: "The paper's Table 3: tests of fitness."
  ablation:
    kind: ablation
    changes:
      QOX added to EFO: [qox-only, efo]
      Bounds added to EFO: [bounds-only, efo]
      Sine added to EFO: [sine-only, efo]
      QOX added last: [bqoxefo, no-qox]
      Bounds added last: [bqoxefo, no-bounds]
      Sine added last: [bqoxefo, no-sine]
      All three: [bqoxefo, efo]
    caption: What each of BQOXEFO's three changes brings, alone and on top of the other two.
figures:
  figure-1:
    kind: curves
    labels: *five
    caption: "The paper's Figure 1, for every data set: convergence."
