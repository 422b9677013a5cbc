"""Which record files a study needs, and which of them share a job."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from swarmselect.runs import fingerprints
from swarmselect.runs.cost import evaluation_seconds
from swarmselect.runs.published import lent_runs
from swarmselect.runs.study import Study

BLOCK = 10  # seeds per record file
JOB_SECONDS = 60  # a job takes blocks until their estimated cost passes this


@dataclass(frozen=True)
class Block:
    """One entrant's runs on one data set, for a fixed range of seeds."""

    dataset: str
    label: str
    seeds: range
    fingerprint: str  # of all that the runs depend on, apart from the seed
    lender: str | None = None  # their label in the study that this one joins, if that has them

    def path(self, results: Path) -> Path:
        """Its record file. A change to what the runs depend on gives it another name."""
        return results / self._file(self.label)

    def namesakes(self, results: Path) -> Iterator[Path]:
        """The record files of the same runs, under any label, in all studies beside `results`."""
        return results.parent.glob(f"*/{self._file('[!.]*')}")

    def _file(self, label: str) -> str:
        number = self.seeds.start // BLOCK
        return f"records/{self.dataset}/{label}.{number}.{self.fingerprint}.csv"


def blocks(study: Study) -> list[Block]:
    """All of a study's blocks, with those that share their splits next to each other."""
    entrants = {label: fingerprints.of_entrant(study, label) for label in study.optimizers}
    lent, planned = lent_runs(study), []
    for dataset in study.datasets:
        table = fingerprints.of_dataset(study, dataset)
        for start in range(0, study.runs, BLOCK):
            for label, entrant in entrants.items():
                if seeds := range(start, min(start + BLOCK, study.n_runs(label, dataset))):
                    budget = study.budget(label, dataset)
                    fingerprint = fingerprints.digest(dataset, table, entrant, budget)
                    lender, n_lent = lent.get((dataset, label), (None, 0))
                    lender = lender if seeds.stop <= n_lent else None
                    planned.append(Block(dataset, label, seeds, fingerprint, lender))
    return planned


def jobs(study: Study) -> dict[str, list[Block]]:
    """The blocks to compute, in groups that are worth a process, each named for its content."""
    groups: list[list[Block]] = []
    seconds = float(JOB_SECONDS)
    for block in (block for block in blocks(study) if not block.lender):
        if seconds >= JOB_SECONDS:
            groups.append([])
            seconds = 0
        groups[-1].append(block)
        seconds += estimated_seconds(study, block)
    return {f"{group[0].dataset}.{fingerprints.digest(*group)}": group for group in groups}


def estimated_seconds(study: Study, block: Block) -> float:
    evaluations = len(block.seeds) * study.budget(block.label, block.dataset)
    return evaluations * evaluation_seconds(study, block.dataset)


def prepared_path(study: Study, dataset: str) -> Path:
    """Where a data set's prepared table is kept. Other content gives it another name."""
    return Path("data/prepared", f"{dataset}.{fingerprints.of_dataset(study, dataset)}.parquet")
