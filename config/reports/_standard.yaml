# What every study gets. <study>.yaml adds to it; swarmselect/report/contents.py defines the keys.
tables:
  datasets: {kind: datasets, caption: The data sets.}
  protocol: {kind: protocol, caption: The protocol.}
  settings: {kind: settings, caption: The optimizers and their settings.}
  overview: {kind: overview, caption: All optimizers at a glance.}
  fitness:
    kind: summary
    measure: fitness
    statistics: {Mean: mean, Std: std}
    caption: Final fitness.
  accuracy:
    kind: summary
    measure: accuracy
    statistics: {Mean: mean, Std: std}
    caption: Accuracy of the best subset.
  feature-counts: {kind: summary, measure: n_selected, caption: Subset size.}
  time: {kind: summary, measure: cpu_seconds, caption: Time of one search.}
  frequencies: {kind: frequencies, top: 10, caption: The features chosen most often.}
  wilcoxon:
    kind: wilcoxon
    measure: fitness
    needs: [proposed]
    caption: Tests of fitness within each data set.
  ranks: {kind: ranks, measure: fitness, needs: [rivals], caption: Fitness across data sets.}
  held-out:
    kind: summary
    measure: held_out_accuracy
    needs: [held-out]
    caption: Accuracy on rows that no step saw.
  held-out-tests:
    kind: corrected-t
    measure: held_out_accuracy
    needs: [held-out, proposed]
    caption: Tests of held-out accuracy within each data set.
  held-out-ranks:
    kind: ranks
    measure: held_out_accuracy
    needs: [held-out, rivals]
    caption: Held-out accuracy across data sets.
  stability:
    kind: summary
    measure: stability
    needs: [held-out]
    caption: Stability of the chosen subsets.
figures:
  convergence: {kind: curves, caption: Convergence.}
  feature-counts: {kind: bars, measure: n_selected, caption: Subset size.}
  ranks: {kind: ranks, measure: fitness, needs: [rivals], caption: Mean ranks by fitness.}
  held-out-ranks:
    kind: ranks
    measure: held_out_accuracy
    needs: [held-out, rivals]
    caption: Mean ranks by held-out accuracy.
