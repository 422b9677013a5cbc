"""Which entrant to use, going by a study's held-out scores."""

from typing import NamedTuple

from swarmselect.analysis.aggregates import per_dataset
from swarmselect.analysis.paired_tests import wilcoxon_across
from swarmselect.analysis.ranking import ranked_losses
from swarmselect.analysis.significance import mean_ranks
from swarmselect.runs.records import Results


class Recommendation(NamedTuple):
    leader: str  # it has the best mean rank on held-out rows
    level: list[str]  # the leader, and those that are not significantly behind it
    behind: list[str]
    choice: str  # of the level ones, the best by fitness
    sparsest: str  # and the one that keeps the fewest features


def recommend(results: Results) -> Recommendation:
    losses = ranked_losses(results, "held_out_score")
    leader = mean_ranks(losses).idxmin()
    tests = wilcoxon_across(results, "held_out_score", leader, list(losses.columns.drop(leader)))
    level = [leader, *tests.index[tests.winner != "+"]]
    return Recommendation(
        leader,
        level,
        list(tests.index[tests.winner == "+"]),
        mean_ranks(ranked_losses(results, "fitness"))[level].idxmin(),
        per_dataset(results, "share_selected").loc[losses.index, level].mean().idxmin(),
    )
