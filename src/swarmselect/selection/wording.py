"""A result in words and tables, which the terminal and the page show alike."""

from collections.abc import Sequence

from swarmselect.data.spelling import listed
from swarmselect.metrics import find_metric
from swarmselect.models import model_title
from swarmselect.selection.assessment import TOLERANCE
from swarmselect.selection.result import Result
from swarmselect.terminal import aligned

Cells = list[Sequence[str]]  # a table's header, then its rows

# The start of each score's keys in a result, and its title.
SCORES = {"held_out": "Selected columns", "all_features": "All columns", "dummy": "No columns"}
UNSTABLE = 0.5  # the overlap of the folds' subsets below which the list is not to be relied on


class Wording:
    """A loss is shown without its sign, so lower is then better."""

    def __init__(self, result: Result) -> None:
        self.result, self.metric = result, find_metric(result["metric"])
        self.has_costs = result["cost"] is not None
        self.best_model = model_title(result["best_model_on_all_features"], result["task"])

    def answer(self) -> list[str]:
        """The sentences to read first. Bad news leads."""
        result = self.result
        cost = f", at a cost of {result['cost']:g}," if self.has_costs else ""
        chosen = (
            f"Selected {len(result['selected'])} of {result['features']:,} columns{cost} to "
            f"predict {result['target']!r} with {result['model_title']}, "
            f"from {result['rows']:,} rows."
        )
        return [*self._warnings(), chosen]

    def columns(self) -> Cells:
        result, folds = self.result, self.result["folds"]
        rows = [
            (
                column["name"],
                f"{round(result['frequencies'][column['name']] * folds)} of {folds}",
                number(column["loss_without"]),
                ", ".join(column["stand_ins"]),
            )
            for column in sorted(result["columns"], key=lambda column: -column["loss_without"])
        ]
        return [("Column", "Chosen in folds", "Lost without it", "Could stand in"), *rows]

    def remarks_on_columns(self) -> list[str]:
        result, remarks = self.result, []
        if result["overlap"] < UNSTABLE:
            remarks.append(
                "This list is unstable: other rows lead to mostly other columns, so it is one of "
                "many that predict about as well."
            )
        shares, selected = result["frequencies"], set(result["selected"])
        if often := [
            name for name in ranked(result) if shares[name] > 0.5 and name not in selected
        ]:
            remarks.append(f"Not selected, but chosen in most folds: {listed(often, 10)}")
        if tuned := ", ".join(
            f"{key} = {value:.4g}" for key, value in result["parameters"].items()
        ):
            remarks.append(f"Tuned for columns scaled from 0 to 1: {tuned}")
        return remarks

    def scores_title(self) -> str:
        result = self.result
        rows = "later rows" if result["tests_later_rows"] else "rows"
        direction = " (lower is better)" if self.metric.is_loss else ""
        return (
            f"Held-out {self.metric.title}{direction}, on {rows} that no search saw "
            f"(mean +/- SD, {result['folds']} folds)"
        )

    def scores(self) -> Cells:
        result = self.result
        rows: Cells = [
            (title, f"{self.score(result[f'{key}_score'])} +/- {number(result[f'{key}_sd'])}")
            for key, title in SCORES.items()
        ]
        if (best := result["best_model_on_all_features"]) != result["model"]:
            score = self.score(result["all_features_by_model"][best])
            rows.insert(2, (f"All columns, {self.best_model}", score))
        return rows

    def remarks_on_scores(self) -> list[str]:
        result = self.result
        low, high = sorted(map(self.metric.shown, result["difference_interval"]))
        return [
            f"Difference from {self.best_model} on all columns: "
            f"{number(self.metric.shown(result['difference']), '+')} "
            f"(95% interval {number(low, '+')} to {number(high, '+')}).",
            f"The search's own score, {self.score(result['search_score'])}, is optimistic. "
            "Report the held-out score.",
        ]

    def curve_title(self) -> str:
        axis = "cost" if self.has_costs else "number of columns"
        return f"Held-out {self.metric.title} of {self.result['model_title']} by {axis}"

    def curve(self) -> Cells:
        rows = [
            (
                *([f"{point['cost']:g}"] if self.has_costs else []),
                str(point["n_features"]),
                self.score(point["held_out_score"]),
                " to ".join(map(number, sorted(map(self.metric.shown, point["interval"])))),
                f"recommended: the first within {number(self.result['tolerance'])} of the best"
                if point["recommended"]
                else "",
            )
            for point in self.result["curve"]
        ]
        return [
            (*(["Cost"] if self.has_costs else []), "Columns", "Score", "95% interval", ""),
            *rows,
        ]

    def score(self, value: float) -> str:
        return number(self.metric.shown(value))

    def _warnings(self) -> list[str]:
        result = self.result
        point = TOLERANCE * (-result["dummy_score"] if self.metric.is_loss else 1)
        best = result["all_features_by_model"][result["best_model_on_all_features"]]
        if not result["beats_dummy"]:
            return [
                "These columns are not shown to predict new rows better than chance. "
                "Do not rely on the list."
            ]
        if result["difference"] < -point or result["difference_interval"][1] < 0:
            return [
                f"Selection costs accuracy here: the {self.metric.title} is "
                f"{self.score(result['held_out_score'])}, against {self.score(best)} for "
                f"{self.best_model} on all columns."
            ]
        return []


def as_text(result: Result) -> str:
    wording = Wording(result)
    parts = [
        [*wording.answer(), aligned(wording.columns()), *wording.remarks_on_columns()],
        [f"{wording.curve_title()}:", aligned(wording.curve())],
        [f"{wording.scores_title()}:", aligned(wording.scores()), *wording.remarks_on_scores()],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts)


def ranked(result: Result) -> list[str]:
    """The columns from the most to the least often chosen, the selected ones first among equals."""
    shares, selected = result["frequencies"], set(result["selected"])
    return sorted(shares, key=lambda name: (-shares[name], name not in selected))


def number(value: float, sign: str = "") -> str:
    """Three decimals, but none for a large number and two digits for a tiny one."""
    value = round(value, 12) + 0.0
    if abs(value) >= 1000:
        return f"{value:{sign},.0f}"
    return f"{value:{sign}.3f}" if abs(value) >= 0.001 or value == 0 else f"{value:{sign}.2g}"
