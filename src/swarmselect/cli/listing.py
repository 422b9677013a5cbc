"""`swarmselect list`."""

from swarmselect.errors import plainly
from swarmselect.terminal import aligned


def list_names() -> None:
    """List the optimizers, models, data sets and studies."""
    from swarmselect.datasets.catalogue import catalogue
    from swarmselect.models import NAMED, model_title
    from swarmselect.optimizers import NAMES
    from swarmselect.runs.study import load_study, packaged_studies
    from swarmselect.strategies import STRATEGIES

    with plainly():
        sections: dict[str, list[tuple[str, ...]]] = {
            "Optimizers": [(name, entry.title) for name, entry in (STRATEGIES | NAMES).items()],
            "Models": [(name, model_title(name, task=None)) for name in NAMED],
            "Data sets": [
                (
                    name,
                    f"{entry.rows:,} x {entry.features:,}",
                    "a quantity" if entry.task == "regression" else f"{entry.classes} classes",
                    entry.title,
                )
                for name, entry in catalogue().items()
            ],
            "Studies": [(name, load_study(name).title) for name in packaged_studies()],
        }
        print("\n\n".join(f"{title}\n{aligned(rows)}" for title, rows in sections.items()))
