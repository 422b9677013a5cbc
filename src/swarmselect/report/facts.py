"""The words and numbers that prose may cite. docs/statistics.md lists the keys."""

from swarmselect.analysis.paired_tests import wilcoxon_across
from swarmselect.analysis.ranking import places, ranked_losses
from swarmselect.analysis.significance import mean_ranks, too_few
from swarmselect.report import display, names
from swarmselect.report.display import DISPLAYS
from swarmselect.report.latex import number
from swarmselect.runs.records import Results


def study_facts(results: Results) -> dict[str, str]:
    study = results.study
    facts = {
        "title": study.title,
        "runs": str(study.runs),
        "evaluations": f"{study.protocol.evaluations:,}",
        "total-runs": f"{len(results.runs):,}",
        "capped": f"{results.runs.capped.sum():,}",
        "proposed": names.label_title(study, study.proposed) if study.proposed else "none",
        "caveat": caveat(results),
    }
    lists = {
        "datasets": _titles(results, study.datasets),
        "stand-ins": _titles(results, [name for name in study.datasets if name in study.stand_ins]),
        "left-out": _titles(results, study.left_out),
        "compared": names.label_titles(study, study.labels("compared")),
    }
    for key, titles in lists.items():
        facts |= {key: names.listed(titles), f"n-{key}": str(len(titles))}
    for measure in DISPLAYS.keys() - {"convergence_iteration"}:
        facts |= _measure_facts(results, measure)
    if study.protocol.held_out and len(study.labels("compared")) > 1:
        facts["recommendation"] = recommendation(results)
    return dict(sorted(facts.items()))


def caveat(results: Results) -> str:
    study = results.study
    left_out = names.listed(_titles(results, study.left_out))
    return names.sentences(
        "This is a reduced run, which shows that the workflow works and supports no conclusion."
        * study.reduced,
        f"The configuration left out {left_out}." * bool(study.left_out and not study.reduced),
    )


def recommendation(results: Results) -> str:
    """Of those not significantly behind the leader on held-out rows, the best by fitness."""
    study, measure = results.study, "held_out_accuracy"
    losses = ranked_losses(results, measure)
    if reason := too_few(len(losses), losses.shape[1] - 1):
        return f"No optimizer can be recommended from this run. {reason}"
    leader = mean_ranks(losses).idxmin()
    tests = wilcoxon_across(results, measure, leader, list(losses.columns.drop(leader)))
    level = [leader, *tests.index[tests.winner != "+"]]
    choice = mean_ranks(ranked_losses(results, "fitness"))[level].idxmin()
    accuracy, share = (
        display.average(results, measure),
        display.average(results, "share_selected"),
    )

    def record(label: str) -> str:
        score, kept = DISPLAYS[measure].prose(accuracy[label]), f"{share[label]:.1%}"
        return (
            f"{names.label_title(study, label)} averages {score} on held-out rows "
            f"with {kept} of the features"
        )

    choice_title, leader_title = names.label_titles(study, [choice, leader])
    sparsest = share[level].idxmin()
    parts = [
        f"Use {choice_title}.",
        f"{leader_title} has the best mean rank by held-out accuracy, and is significantly ahead",
        f"of {len(tests) + 1 - len(level) or 'none'} of its {names.counted(len(tests), 'rival')}.",
        f"Of the {len(level)} that are level with it, {choice_title} ranks best by fitness."
        * (len(level) > 1),
        f"{record(choice)}.",
        f"If small subsets matter most, {record(sparsest)}." * (sparsest != choice),
    ]
    for label in study.labels("control"):
        if study.optimizers[label].optimizer == "all-features":
            winner = wilcoxon_across(results, measure, choice, [label]).winner[label]
            verdict = {"+": "significantly less", "-": "significantly more"}
            parts.append(
                f"Keeping all features gives {DISPLAYS[measure].prose(accuracy[label])}, "
                f"{verdict.get(winner, 'not significantly different from')}"
                f"{' than' * (winner in verdict)} {choice_title}."
            )
    return names.sentences(*parts)


def _measure_facts(results: Results, measure: str) -> dict[str, str]:
    study, form = results.study, DISPLAYS[measure]
    means, losses = display.average(results, measure), ranked_losses(results, measure)
    ranks, wins = mean_ranks(losses), (places(losses) == 1).sum()
    best = names.label_titles(study, ranks.index[ranks == ranks.min()])
    facts = {f"best-{form.fact}": names.listed(best)}
    aliases = {"proposed": study.proposed} if study.proposed else {}
    for key, label in ({label: label for label in study.optimizers} | aliases).items():
        facts[f"{key}-{form.fact}"] = form.prose(means[label])
        facts[f"{key}-{form.fact}-rank"] = number(ranks.get(label), 2)
        facts[f"{key}-{form.fact}-best"] = number(wins.get(label), 0)
    return facts


def _titles(results: Results, datasets: list[str]) -> list[str]:
    return [names.dataset_title(results, name, marked=False) for name in datasets]
