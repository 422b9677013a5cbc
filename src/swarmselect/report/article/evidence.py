"""The questions that the article puts to the records."""

from collections.abc import Callable, Mapping
from functools import cache

import pandas as pd

from swarmselect.analysis.aggregates import per_dataset
from swarmselect.analysis.claims.definitions import load_papers
from swarmselect.analysis.claims.readings import Readings
from swarmselect.analysis.claims.sample import Lacking
from swarmselect.analysis.claims.verdicts import NOT_RUN
from swarmselect.analysis.optimism import held_out_tests, optimism
from swarmselect.analysis.paired_tests import wilcoxon_across, wilcoxon_within
from swarmselect.analysis.ranking import ranked_losses
from swarmselect.analysis.significance import mean_ranks
from swarmselect.analysis.yardsticks import against_random, optimum_hits
from swarmselect.runs.records import Results

_RANKINGS = ["f-test", "mrmr", "lasso", "rfe", "forest-importance"]
_GROUPS = ["wide", "ordinary", "regression"]
# The studies that set the default search against the rankings, each with its column's heading.
SELECTOR_STUDIES = {
    f"arena-{tables}{ending}": f"{tables.capitalize()}, {model}"
    for ending, model in {"": "5-NN", "-linear": "linear"}.items()
    for tables in _GROUPS
}


class Evidence:
    """The results of the packaged studies, by name. A paper is named by its own study."""

    def __init__(self, results: Mapping[str, Results]) -> None:
        self.results = results
        self.papers = {name: Readings(paper, results) for name, paper in load_papers().items()}
        self.by_dataset = cache(lambda study, measure: per_dataset(results[study], measure))
        self.held_out_tests = cache(self._held_out_tests)

    def answer[Answer](self, question: Callable[[Evidence], Answer]) -> Answer | None:
        """None if the run lacks a study, data set or reading that the question needs."""
        try:
            return question(self)
        except KeyError, Lacking:
            return None

    def proposed(self, study: str) -> str:
        return str(self.results[study].study.proposed)

    def means(self, study: str, measure: str) -> pd.Series:
        """By label, over runs and then data sets. Fitness is minimised."""
        return self.by_dataset(study, measure).mean()

    def lead(self, study: str, measure: str, label: str, other: str) -> float:
        """One label's mean less the other's."""
        means = self.means(study, measure)
        return means[label] - means[other]

    def compared(self, study: str, measure: str) -> pd.Series:
        """The means without those of variants and controls."""
        return self.means(study, measure)[self.results[study].study.labels("compared")]

    def mean_ranks(self, study: str, measure: str) -> pd.Series:
        return mean_ranks(ranked_losses(self.results[study], measure))

    def rank_correlation(self, study: str) -> float:
        """Spearman's, between the orders by fitness and by held-out score."""
        by_fitness = self.mean_ranks(study, "fitness")
        return by_fitness.corr(self.mean_ranks(study, "held_out_score"), method="spearman")

    def auto_leads(self, ending: str = "") -> list[float]:
        """In each group of data sets, auto's held-out lead over the best ranking."""
        scores = [self.means(f"arena-{group}{ending}", "held_out_score") for group in _GROUPS]
        return [own["auto"] - own[_RANKINGS].max() for own in scores]

    def within(self, study: str) -> pd.DataFrame:
        """The tests of the proposed optimizer's fitness, per data set and compared rival."""
        rivals = self.compared(study, "fitness").index.drop(self.proposed(study))
        return wilcoxon_within(self.results[study], "fitness", self.proposed(study), list(rivals))

    def across(self, study: str, measure: str, first: str = "") -> pd.DataFrame:
        """By rival, the test across data sets of `first`, or else of the proposed optimizer."""
        results, first = self.results[study], first or self.proposed(study)
        rivals = [x for x in results.study.labels("compared", "control") if x != first]
        return wilcoxon_across(results, measure, first, rivals)

    def against_random(self, paper: str) -> pd.DataFrame:
        return against_random(self.results[paper]).set_index("optimizer")

    def optimum_found(self, paper: str) -> pd.Series:
        """By label, the share of runs that find the best subset, where that is known."""
        hits = optimum_hits(self.results[paper]).groupby("optimizer")[["found", "runs"]].sum()
        return hits.found / hits.runs

    def held_out(self, paper: str) -> Results:
        return self.results[str(self.papers[paper].paper.held_out)]

    def optimism(self, paper: str) -> pd.DataFrame:
        return optimism(self.held_out(paper)).set_index("optimizer")

    def gaps(self) -> list[float]:
        """The optimism of each paper's proposed optimizer."""
        return [self.optimism(name).optimism[self.proposed(name)] for name in self.papers]

    def _held_out_tests(self) -> pd.DataFrame:
        """Of each proposed optimizer against its rivals, per data set."""
        tests = pd.concat(held_out_tests(self.held_out(name)) for name in self.papers)
        return tests[tests.rival != "all-features"]

    def places(self, paper: str) -> pd.DataFrame:
        """The proposed optimizer's places, by each reading that has run in full."""
        ranks = self.papers[paper].ranks
        if ranks.empty:
            raise Lacking(paper)
        return ranks[ranks.decides].set_index("reading")

    def all_places(self, paper: str) -> pd.DataFrame:
        """For a statement on every reading, which needs them all."""
        if self.papers[paper].waiting:
            raise Lacking(paper)
        return self.places(paper)

    def claim(self, paper: str, name: str) -> pd.Series:
        """Its row of claims.csv."""
        row = self.papers[paper].verdicts.set_index("claim").loc[name]
        if row.verdict == NOT_RUN:
            raise Lacking(name)
        return row

    def verdicts(self, paper: str, *claims: str) -> set[str]:
        """The verdicts of these claims, which wait for no reading."""
        rows = [self.claim(paper, name) for name in claims]
        if any(row.awaits for row in rows):
            raise Lacking(paper)
        return {row.verdict for row in rows}

    def by_default(self, paper: str, *claims: str) -> set[str]:
        """The verdicts of these claims under the default reading alone."""
        return {self.claim(paper, name).default_verdict for name in claims}

    def under(self, paper: str, reading: str, *claims: str) -> set[str]:
        """The verdicts of these claims under one reading."""
        verdicts = self.papers[paper].by_reading.set_index(["reading", "claim"]).verdict
        return {verdicts[reading, name] for name in claims}
