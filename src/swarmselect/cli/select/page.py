"""The report of `swarmselect select`: one HTML file that needs no other."""

import base64
from collections.abc import Iterable
from html import escape
from pathlib import Path

from swarmselect.selection.result import Result
from swarmselect.selection.wording import Cells, Wording

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: white;
       max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.6rem } h2 { font-size: 1.2rem; margin-top: 2.2rem }
header p { font-size: 1.15rem } header p:not(:last-child) { color: #a84300; font-weight: 600 }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: 0.25rem 1.5rem 0.25rem 0; border-bottom: 1px solid #ddd }
th { overflow-wrap: normal } img { max-width: 100% } summary { cursor: pointer }
"""
_ON_COLUMNS = (
    "Each fold had a search of its own, on the other rows. A column that few folds chose is not "
    "needed as such. What is lost without a column is the fall in the score when it alone is taken "
    "out. A column could stand in if it correlates closely with the chosen one."
)
_ON_CURVE = (
    "The size was picked on this curve, so the score at that point is a little optimistic. The "
    "held-out score above makes the same choice without the fold that it tests."
)


def page(result: Result, folder: Path) -> str:
    """The plots are read from the PNG files in `folder`."""
    wording, title = Wording(result), escape(f"Columns that predict {result['target']}")

    def picture(name: str, description: str) -> str:
        content = base64.b64encode((folder / f"{name}.png").read_bytes()).decode()
        return f'<img alt="{escape(description)}" src="data:image/png;base64,{content}">'

    parts = [
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{_STYLE}</style>",
        f"<header><h1>{title}</h1>{_paragraphs(wording.answer())}</header>",
        "<h2>The score on new rows</h2>",
        _paragraphs([f"{wording.scores_title()}:"]),
        _table([("With", "Score"), *wording.scores()]),
        _paragraphs(wording.remarks_on_scores()),
        "<h2>How few columns</h2>",
        picture("curve", wording.curve_title()),
        _paragraphs([_ON_CURVE] if result["tolerance"] is not None else []),
        f"<details><summary>As a table</summary>{_table(wording.curve())}</details>",
        "<h2>The columns</h2>",
        _table(wording.columns()),
        _paragraphs([*wording.remarks_on_columns(), _ON_COLUMNS]),
        picture("frequencies", "How many folds chose each column"),
        "<h2>Predictions for the held-out rows</h2>",
        picture("predictions", "Predicted against actual"),
    ]
    if result["notices"]:
        parts += ["<h2>Notices</h2>", _paragraphs(result["notices"])]
    return "\n".join([*parts, "</html>\n"])


def _paragraphs(sentences: Iterable[str]) -> str:
    return "".join(f"<p>{escape(sentence)}</p>" for sentence in sentences)


def _table(cells: Cells) -> str:
    rows = (
        "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
        for tag, row in zip(["th", *["td"] * (len(cells) - 1)], cells, strict=True)
    )
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
