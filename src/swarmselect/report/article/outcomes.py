"""What must be true of the records for each written sentence of the article to be true.

In paper/article/, \\checked{name}{sentence} ties a sentence to the condition of that name.
"""

import re
from collections.abc import Callable, Iterator

from swarmselect.analysis.claims.readings import DEFAULT
from swarmselect.analysis.claims.verdicts import DEPENDS, INCONCLUSIVE, NOT_REPRODUCED, REPRODUCED
from swarmselect.analysis.effects import Change, effect_of_change
from swarmselect.files import PROJECT
from swarmselect.report.article.evidence import Evidence

FALSE, UNCHECKED = "not borne out by this run", "not checked in this run"
_CHECKED = re.compile(r"\\checked\{([\w-]+)\}\{((?:[^{}]|\{[^{}]*\})*)\}")
_CATS = ["bscso", "pbscso"]
_CAT_RIVALS = ["ga", "bpso", "bgwo"]
_SET_RULE = ["sbpso", "lbpso"]


def _fish_change(e: Evidence, changed: str, plain: str) -> Change:
    results = e.results["electric-fish"]
    return effect_of_change(results, results.study.datasets, changed, plain)


def _selection_gain(e: Evidence, paper: str) -> float:
    """The proposed optimizer's lead over all features, on held-out rows."""
    held_out = e.optimism(paper).held_out
    return held_out[e.proposed(paper)] - held_out["all-features"]


def _reported_spread(e: Evidence, paper: str) -> float:
    reported = e.optimism(paper).reported.drop("all-features")
    return reported.max() - reported.min()


CONDITIONS: dict[str, Callable[[Evidence], object]] = {
    "none-first": lambda e: all(e.places(paper).fitness[DEFAULT] > 1 for paper in e.papers),
    # Sand cat
    "cat-behind-rivals": lambda e: (
        set(e.compared("sand-cat", "fitness").nsmallest(4).index) == {*_CAT_RIVALS, "pbscso"}
        and e.places("sand-cat").fitness[DEFAULT] == 4
    ),
    "cat-across-undecided": lambda e: (
        e.across("sand-cat", "fitness").winner[[*_CAT_RIVALS, "bscso"]].eq("=").all()
    ),
    "cat-like-random": lambda e: (
        e.against_random("sand-cat").better[_CATS].eq(0).all()
        and e.against_random("sand-cat").better[_CAT_RIVALS].ge(4).all()
    ),
    "cat-just-ahead-of-random": lambda e: e.across("sand-cat", "fitness").winner["random"] == "+",
    "cat-keeps-more": lambda e: (
        (sizes := e.means("sand-cat", "n_selected"))[_CATS].min() > sizes[_CAT_RIVALS].max()
    ),
    "cat-schedule": lambda e: (
        e.verdicts("sand-cat", "A1", "A2") == {INCONCLUSIVE}
        and e.claim("sand-cat", "A16").readings == "2 of 2"
    ),
    "cat-guided-moves": lambda e: e.verdicts("sand-cat", "A3") == {NOT_REPRODUCED},
    "cat-never-first": lambda e: e.all_places("sand-cat").fitness.gt(1).all(),
    "cat-elite-matters": lambda e: (
        e.means("sand-cat-rivals", "fitness")["ga"]
        < e.means("sand-cat", "fitness")["pbscso"]
        < e.means("sand-cat-no-elite", "fitness")["ga"]
    ),
    "cat-elite-outweighs": lambda e: (
        e.means("sand-cat-no-elite", "fitness")["ga"] - e.means("sand-cat-rivals", "fitness")["ga"]
        > abs(e.lead("sand-cat", "fitness", "bscso", "pbscso"))
    ),
    # Sooty tern
    "tern-improves-parent": lambda e: (
        e.across("sooty-tern", "fitness").winner[["stoa", "epo", "random"]].eq("+").all()
    ),
    "tern-like-random": lambda e: e.across("sooty-tern", "fitness", "stoa").winner["random"] != "+",
    "tern-not-best": lambda e: (
        e.across("sooty-tern", "fitness").winner[["sho", "ga", "pso"]].tolist() == ["-", "=", "="]
    ),
    "tern-quoted": lambda e: e.by_default("sooty-tern", "B2", "B3", "B4") == {REPRODUCED},
    "tern-quoted-by-chance": lambda e: (
        round(100 * e.by_dataset("sooty-tern", "accuracy").random["malicious-executable"], 2)
        == round(100 * e.by_dataset("sooty-tern", "accuracy")["stoa-ga"]["malicious-executable"], 2)
    ),
    "tern-broad-claims": lambda e: (
        e.by_default("sooty-tern", "B1", "B6", "B12") == {NOT_REPRODUCED}
    ),
    "tern-first-with-all": lambda e: (
        e.places("sooty-tern").loc["sooty-tern-variants", ["fitness", "accuracy"]].eq(1).all()
        and e.under("sooty-tern", "sooty-tern-variants", "B1", "B6", "B12") == {NOT_REPRODUCED}
    ),
    "tern-robust": lambda e: (
        [e.claim("sooty-tern", claim).readings for claim in ("B4", "B13")] == ["4 of 4", "7 of 7"]
    ),
    "tern-sparser-rivals": lambda e: (
        set(e.compared("sooty-tern", "n_selected").nsmallest(2).index) == {"stoa", "epo"}
    ),
    # Binary particle swarm
    "swarm-gains": lambda e: (
        e.by_default("bpso", "C3", "C4", "C5", "C6") == {REPRODUCED}
        and e.verdicts("bpso", "C2", "C7", "C8", "C9") == {NOT_REPRODUCED}
    ),
    "swarm-v-not-best": lambda e: (
        e.compared("bpso", "accuracy").idxmax() == "sbpso"
        and e.compared("bpso", "accuracy").idxmin() == "vbpso"
        and e.across("bpso", "fitness").winner[[*_SET_RULE, "random"]].eq("=").all()
    ),
    "swarm-v-wins-as-worded": lambda e: (
        e.verdicts("bpso", "C11") == {DEPENDS}
        and e.claim("bpso", "C11").holds_under == "bit rule as worded"
        and (e.compared("bpso-as-worded", "accuracy") < e.compared("bpso", "accuracy")).all()
        and e.means("bpso-as-worded", "accuracy")[_SET_RULE].max()
        < e.means("bpso", "accuracy")["random"]
    ),
    "swarm-scaling": lambda e: (
        e.lead("bpso-min-max", "accuracy", "vbpso", "all-features")
        < e.lead("bpso", "accuracy", "vbpso", "all-features")
    ),
    # Electric fish
    "fish-second": lambda e: (
        e.all_places("electric-fish").fitness.eq(2).all()
        and e.all_places("electric-fish").leader.eq("sos").all()
    ),
    "fish-tests": lambda e: e.verdicts("electric-fish", "D6") == {NOT_REPRODUCED},
    "fish-crossover": lambda e: (
        _fish_change(e, "qox-only", "efo").low > 0
        and _fish_change(e, "bqoxefo", "qox-only").low <= 0
        and all(_fish_change(e, alone, "efo").low <= 0 for alone in ("bounds-only", "sine-only"))
    ),
    "fish-one-feature": lambda e: (
        e.verdicts("electric-fish", "D4") == {DEPENDS}
        and e.claim("electric-fish", "D4").holds_under == "inverse-size fitness"
        and e.means("electric-fish-inverse-size", "n_selected")[["osa", "sos"]].eq(1).all()
    ),
    # Across the papers
    "first-place-claims": lambda e: (
        e.verdicts("sand-cat", "A11") == e.verdicts("electric-fish", "D6") == {NOT_REPRODUCED}
        and e.verdicts("sooty-tern", "B1") == {NOT_REPRODUCED}
        and e.verdicts("sand-cat", "A7") == e.verdicts("electric-fish", "D1") == {INCONCLUSIVE}
    ),
    "optimism-everywhere": lambda e: all(
        (gaps := e.optimism(paper).optimism).drop("all-features").min()
        > 2 * abs(gaps["all-features"])
        for paper in e.papers
    ),
    "optimism-exceeds-differences": lambda e: all(
        gap > _reported_spread(e, paper) for paper, gap in zip(e.papers, e.gaps(), strict=True)
    ),
    "no-lead-on-new-rows": lambda e: e.held_out_tests().outcome.eq("undecided").all(),
    "selection-rarely-gains": lambda e: (
        [paper for paper in e.papers if _selection_gain(e, paper) >= 0] == ["bpso"]
    ),
    # The arena
    "sift-best-fitness": lambda e: e.across("more-rivals", "fitness").winner.eq("+").all(),
    "chc-beats-proposals": lambda e: (
        e.mean_ranks("more-rivals", "fitness").drop("sift").idxmin() == "chc"
    ),
    "proposals-beat-parents": lambda e: all(
        (ranks := e.mean_ranks("arena", "fitness"))[child] < ranks[parent]
        and ranks[child] < ranks["random"]
        for child, parent in {"pbscso": "bscso", "stoa-ga": "stoa", "bqoxefo": "efo"}.items()
    ),
    "tern-behind-ga": lambda e: (ranks := e.mean_ranks("arena", "fitness")).ga < ranks["stoa-ga"],
    "tern-beats-ga-on-new-rows": lambda e: (
        e.across("more-rivals", "held_out_score", "stoa-ga").winner["ga"] == "+"
    ),
    "sift-over-random": lambda e: (
        (test := e.across("more-rivals", "held_out_score").loc["random"]).p < 0.05
        and test.winner == "="
    ),
    "sift-level-on-new-rows": lambda e: (
        (tests := e.across("more-rivals", "held_out_score")).winner["all-features"] == "="
        and tests.winner.eq("=").mean() > 0.5
    ),
    "sift-lead-shrinks": lambda e: (
        0
        < e.lead("arena", "held_out_score", "sift", "random")
        < e.lead("arena", "score", "sift", "random") / 2
    ),
    "orders-related": lambda e: e.rank_correlation("more-rivals") > 0.4,
    # Against the rankings
    "wide-selection-pays": lambda e: (
        e.across("arena-wide", "held_out_score").winner["all-features"] == "+"
    ),
    "wide-sift-overfits": lambda e: (
        all(
            e.compared("arena-wide", measure).idxmin() == "sift"
            for measure in ("fitness", "held_out_score", "share_selected")
        )
        and e.across("arena-wide", "held_out_score", "sift").winner.ne("-").all()
    ),
    "ordinary-sift-leads": lambda e: (
        e.mean_ranks("arena-ordinary", "held_out_score").idxmin() == "sift"
        and e.means("arena-ordinary", "held_out_score").idxmax() == "sift"
    ),
    "linear-sift-level": lambda e: (
        e.across("arena-ordinary-linear", "held_out_score", "sift").winner.eq("=").all()
    ),
    "wide-linear-loses": lambda e: (
        e.across("arena-wide-linear", "held_out_score").winner["all-features"] == "-"
    ),
    "auto-level-with-rankings": lambda e: max(map(abs, e.auto_leads())) < 0.02,
}


def doubts(evidence: Evidence) -> dict[str, str]:
    """By name, the mark for each sentence that these records do not bear out."""
    answers = {name: evidence.answer(condition) for name, condition in CONDITIONS.items()}
    return {
        name: UNCHECKED if answer is None else FALSE
        for name, answer in answers.items()
        if not answer
    }


def sentences() -> Iterator[tuple[str, str]]:
    """The name of each checked sentence, and the sentence after its file and line."""
    for path in sorted(PROJECT.glob("paper/article/*.tex")):
        source = path.read_text("utf-8")
        for found in _CHECKED.finditer(source):
            line = source.count("\n", 0, found.start()) + 1
            words = " ".join(found[2].split())
            yield found[1], f"{path.relative_to(PROJECT).as_posix()}:{line}: {words}"


def falsified(evidence: Evidence) -> list[str]:
    """The sentences that these records contradict."""
    marks = doubts(evidence)
    return [f"{sentence} [{name}]" for name, sentence in sentences() if marks.get(name) == FALSE]
