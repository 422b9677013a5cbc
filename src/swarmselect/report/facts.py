"""The words and numbers that prose may cite. docs/contributing.md lists the keys."""

from swarmselect.analysis.paired_tests import wilcoxon_across
from swarmselect.analysis.ranking import places, ranked_losses
from swarmselect.analysis.recommendation import recommend
from swarmselect.analysis.significance import mean_ranks, too_few
from swarmselect.report import display, names
from swarmselect.report.display import DUMMY, average_prose
from swarmselect.report.latex import number
from swarmselect.report.tables.inference import name_of_test
from swarmselect.runs.records import Results

_KEYS = {  # each measure's part of a key
    "fitness": "fitness",
    "accuracy": "accuracy",
    "score": "score",
    "held_out_score": "held-out",
    "n_selected": "size",
    "share_selected": "share",
    "stability": "stability",
    "cpu_seconds": "time",
}


def study_facts(results: Results) -> dict[str, str]:
    study = results.study
    facts = {
        "title": study.title,
        "model": display.model_of(results),
        "metric": display.metric_of(results),
        "runs": str(study.runs),
        "evaluations": f"{study.protocol.evaluations:,}",
        "total-runs": f"{len(results.runs):,}",
        "capped": f"{results.runs.capped.sum():,}",
        "proposed": names.label_title(study, study.proposed) if study.proposed else "none",
        "caveat": caveat(results),
        "baseline": display.dummy_sentence(results, display.main_score(study)),
    }
    lists = {
        "datasets": _titles(results, study.datasets),
        "stand-ins": _titles(results, [name for name in study.datasets if name in study.stand_ins]),
        "left-out": _titles(results, study.left_out),
        "compared": names.label_titles(study, study.labels("compared")),
    }
    for key, titles in lists.items():
        facts |= {key: names.listed(titles), f"n-{key}": str(len(titles))}
    for measure in _KEYS:
        facts |= _measure_facts(results, measure)
    if study.protocol.held_out and len(study.labels("compared")) > 1:
        facts["recommendation"] = recommendation(results)
    return dict(sorted(facts.items()))


def caveat(results: Results) -> str:
    study = results.study
    if study.reduced:
        return (
            "This is a reduced run, which shows that the workflow works and supports no conclusion."
        )
    if study.left_out:
        return f"The configuration left out {names.listed(_titles(results, study.left_out))}."
    return ""


def recommendation(results: Results) -> str:
    """Of those not significantly behind the leader on held-out rows, the best by fitness."""
    study, measure = results.study, "held_out_score"
    n_datasets, n_labels = ranked_losses(results, measure).shape
    test = name_of_test(results, measure)
    if reason := too_few(n_datasets, n_labels - 1, test=test):
        return f"No optimizer can be recommended from this run. {reason}"
    found, scores = recommend(results), display.averages(results, measure)
    shares = display.averages(results, "share_selected")

    def record(label: str) -> str:
        return (
            f"{names.label_title(study, label)} averages {average_prose(scores, label)} on "
            f"held-out rows with {average_prose(shares, label)} of the features."
        )

    choice, leader = names.label_titles(study, [found.choice, found.leader])
    parts = [
        f"Use {choice}. {leader} has the best mean rank by {display.name_of(results, measure)}, "
        f"and by {test} across the data sets it is significantly ahead of "
        f"{len(found.behind) or 'none'} of its {names.counted(n_labels - 1, 'rival')}."
    ]
    if (n_level := len(found.level)) > 1:
        parts.append(f"Of the {n_level} that are level with it, {choice} ranks best by fitness.")
    parts.append(record(found.choice))
    if found.sparsest != found.choice:
        parts.append(f"If small subsets matter most, {record(found.sparsest)}")
    for label in study.labels("control"):
        if study.optimizers[label].optimizer == "all-features":
            winner = wilcoxon_across(results, measure, found.choice, [label]).winner[label]
            verdicts = {"+": "significantly worse than", "-": "significantly better than"}
            parts.append(
                f"Keeping all features gives {average_prose(scores, label)}, by the same test "
                f"{verdicts.get(winner, 'not significantly different from')} {choice}."
            )
    return names.sentences(*parts, display.dummy_sentence(results, measure))


def _measure_facts(results: Results, measure: str) -> dict[str, str]:
    study, part = results.study, _KEYS[measure]
    means, losses = display.averages(results, measure), ranked_losses(results, measure)
    ranks, wins = mean_ranks(losses), (places(losses) == 1).sum()
    best = names.label_titles(study, ranks.index[ranks == ranks.min()])
    facts = {f"best-{part}": names.listed(best)}
    if DUMMY in means[0][1]:
        facts[f"dummy-{part}"] = average_prose(means, DUMMY)
    aliases = {"proposed": study.proposed} if study.proposed else {}
    for key, label in ({label: label for label in study.optimizers} | aliases).items():
        facts[f"{key}-{part}"] = average_prose(means, label)
        facts[f"{key}-{part}-rank"] = number(ranks.get(label), 2)
        facts[f"{key}-{part}-best"] = number(wins.get(label), 0)
    return facts


def _titles(results: Results, datasets: list[str]) -> list[str]:
    return [names.dataset_title(results, name, marked=False) for name in datasets]
