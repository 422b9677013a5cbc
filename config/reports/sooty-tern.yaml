tables:
  table-1: {kind: datasets, caption: "The paper's Table 1: the data sets."}
  table-2:
    kind: settings
    labels: &six [stoa-ga, stoa, ga, pso, sho, epo]
    caption: "The paper's Table 2: the optimizers' settings. Those of the baselines are our choice."
  table-3:
    kind: summary
    measure: cpu_seconds
    labels: *six
    caption: "The paper's Table 3: time of one search."
  table-4:
    kind: summary
    measure: fitness
    labels: *six
    caption: "The paper's Table 4: mean fitness."
  table-5:
    kind: summary
    measure: fitness
    labels: *six
    statistics: {Std: std}
    caption: "The paper's Table 5: standard deviation of fitness."
figures:
  figure-5: {kind: bars, measure: accuracy, labels: *six, caption: "The paper's Figure 5: accuracy."}
  figure-6: {kind: bars, measure: n_selected, labels: *six, caption: "The paper's Figure 6: subset size."}
  figure-7:
    kind: curves
    labels: *six
    caption: "The paper's Figure 7: convergence, over all runs where the paper shows the last."
