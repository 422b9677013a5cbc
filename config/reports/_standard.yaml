# What every study gets. <study>.yaml adds to it; docs/outputs.md describes the kinds.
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
  score:
    kind: summary
    measure: score
    needs: [other-metric]
    statistics: {Mean: mean, Std: std}
    caption: "{Measure} of the best subset."
  accuracy:
    kind: summary
    measure: accuracy
    needs: [classes]
    statistics: {Mean: mean, Std: std}
    caption: "{Measure} of the best subset."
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
    measure: held_out_score
    needs: [held-out]
    caption: "{Measure}, on rows that no step saw."
  held-out-tests:
    kind: corrected-t
    measure: held_out_score
    needs: [held-out, proposed]
    caption: Tests of {measure} within each data set.
  held-out-ranks:
    kind: ranks
    measure: held_out_score
    needs: [held-out, rivals]
    caption: "{Measure} across data sets."
  held-out-rates:
    kind: rates
    needs: [held-out, classes]
    caption: F1, sensitivity and specificity on rows that no step saw.
  hypervolume:
    kind: compact
    measure: hypervolume
    needs: [fronts, proposed]
    caption: Hypervolume of the fronts, on the rows that guided the search.
  held-out-hypervolume:
    kind: compact
    measure: held_out_hypervolume
    needs: [fronts, proposed, held-out]
    caption: Hypervolume of the same fronts, with their subsets scored on rows that no step saw.
  stability:
    kind: summary
    measure: stability
    needs: [held-out]
    caption: Stability of the chosen subsets.
figures:
  convergence: {kind: curves, compact: true, caption: Convergence.}
  feature-counts: {kind: bars, measure: n_selected, compact: true, caption: Subset size.}
  ranks: {kind: ranks, measure: fitness, needs: [rivals], caption: Mean ranks by fitness.}
  held-out-ranks:
    kind: ranks
    measure: held_out_score
    needs: [held-out, rivals]
    caption: Mean ranks by {measure}.
  fronts: {kind: fronts, needs: [fronts], caption: Fronts on the rows that guided the search.}
  held-out-fronts:
    kind: fronts
    measure: held_out_score
    needs: [fronts, held-out]
    caption: The same fronts on rows that no step saw.
  diversity: {kind: diversity, needs: [diversity], caption: Diversity of the proposed subsets.}
