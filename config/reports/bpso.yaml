tables:
  table-1: {kind: datasets, caption: "The paper's Table 1: the data sets."}
  table-2:
    kind: summary
    measure: accuracy
    labels: [all-features, sbpso, vbpso, lbpso]
    caption: "The paper's Table 2: accuracy with all features and with each transfer function."
  gains:
    kind: gains
    over: all-features
    printed:
      sonar: {sbpso: 11.51, vbpso: 17.15, lbpso: 12.74}
      glass: {sbpso: 6.46, vbpso: 5.29, lbpso: 7.25}
      seeds: {sbpso: 2.20, vbpso: 1.96, lbpso: 2.86}
    caption: The nine gains that the paper prints, beside ours.
figures:
  figure-1:
    kind: transfer
    functions: {sbpso: s2, vbpso: v2, lbpso: linear}
    caption: "The paper's Figure 1: the transfer functions. The linear one is our reconstruction."
