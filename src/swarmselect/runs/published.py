"""Where a study's published runs are, and which of them a study that joins it can take over."""

from pathlib import Path

from swarmselect.errors import InputError
from swarmselect.files import PROJECT
from swarmselect.runs.study import Study
from swarmselect.strategies import find_strategy

PUBLISHED = Path("data/published")


def published_folder(name: str) -> Path:
    """Runs that were published from the working folder come before those of the package."""
    for folder in (PUBLISHED / name, PROJECT / PUBLISHED / name):
        if folder.is_dir():
            return folder
    raise InputError(f"{name} has no runs in {PUBLISHED}/. Run it, then make the target `publish`.")


def lent_runs(study: Study) -> dict[tuple[str, str], tuple[str, int]]:
    """By data set and label: the joined study's label for the same runs, and their number.

    A user's tables and code may have changed since, so their runs are never taken over.
    """
    if not study.joins or ":" in study.protocol.model:
        return {}
    from swarmselect.runs.records import read_study  # pandas is slow to import

    joined = read_study(published_folder(study.joins))
    if joined.protocol != study.protocol:
        return {}
    lenders = {search: label for label, search in _searches(joined).items()}
    return {
        (dataset, label): (lender, joined.n_runs(lender, dataset))
        for label, search in _searches(study).items()
        if (lender := lenders.get(search))
        for dataset in set(joined.datasets) - {*joined.files, *study.files}
        if study.budget(label, dataset) == joined.budget(lender, dataset)
    }


def _searches(study: Study) -> dict[str, tuple[Path, str]]:
    """What tells the searches of the packaged optimizers apart, by label."""
    strategies = {
        label: find_strategy(entrant.optimizer, entrant.settings)
        for label, entrant in study.optimizers.items()
        if ":" not in entrant.optimizer
    }
    return {label: (found.source, found.identity) for label, found in strategies.items()}
