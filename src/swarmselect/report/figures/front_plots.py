"""The figure of the runs' fronts: the best score for each size of subset."""

import numpy as np
from matplotlib.ticker import MaxNLocator

from swarmselect.analysis.aggregates import is_held_out, runs_of
from swarmselect.analysis.fronts import mean_front
from swarmselect.report import display, names, style
from swarmselect.report.figures.panels import Drawing, dataset_grid, grid_note, legend, log_if_wide
from swarmselect.report.kinds import Fronts
from swarmselect.runs.records import Results


def fronts(results: Results, item: Fronts) -> Drawing:
    study, measure, looks = results.study, item.measure, style.looks(results.study.optimizers)
    labels = item.labels or names.main_labels(study)
    figure, panels, _ = dataset_grid(results, measure, 4.2, "y")
    for panel, (dataset, form) in zip(
        panels, display.by_dataset(results, measure).items(), strict=True
    ):
        for label in labels:
            front = mean_front(runs_of(results, dataset, label).front, is_held_out(measure))
            scores = form.scale * form.turned(front)
            marked = np.unique(np.linspace(0, len(front) - 1, min(len(front), 8)).astype(int))
            look = looks[label]._asdict()
            panel.step(front.index, scores, where="post", markevery=list(marked), **look)
        panel.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
        log_if_wide(panel)
        panel.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    legend(figure, {names.label_title(study, label): looks[label] for label in labels})
    figure.supxlabel("Features, at most")
    note = names.sentences(
        "For each size, the score of the subset that the search found best among those no larger,",
        f"as a mean over {names.runs_note(study, labels)}.",
        "A line starts at the size that every run has reached.",
        names.unrecorded_note(results, labels, "front"),
        grid_note(results, measure),
    )
    return Drawing(figure, note)
