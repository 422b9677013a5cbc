"""Which record files a study needs, and which of them share a job."""

from dataclasses import dataclass
from pathlib import Path

from swarmselect.runs import fingerprints
from swarmselect.runs.study import Study

BLOCK = 10  # seeds per record file
JOB_SECONDS = 60  # a job takes blocks until their estimated cost passes this


@dataclass(frozen=True)
class Block:
    """One entrant's runs on one data set, for a fixed range of seeds."""

    dataset: str
    label: str
    seeds: range
    fingerprint: str

    def path(self, results: Path) -> Path:
        """Its record file. A change to what the runs depend on gives it another name."""
        name = f"{self.label}.{self.seeds.start // BLOCK}.{self.fingerprint}.csv"
        return results / "records" / self.dataset / name


def blocks(study: Study) -> list[Block]:
    """All of a study's blocks, with those that share their splits next to each other."""
    planned = []
    for dataset in study.datasets:
        labels = [label for label in study.optimizers if study.n_runs(label, dataset)]
        hashes = {label: fingerprints.of_runs(study, dataset, label) for label in labels}
        for start in range(0, study.runs, BLOCK):
            for label, fingerprint in hashes.items():
                if seeds := range(start, min(start + BLOCK, study.n_runs(label, dataset))):
                    planned.append(Block(dataset, label, seeds, fingerprint))
    return planned


def jobs(study: Study) -> dict[str, list[Block]]:
    """The blocks in groups that are worth starting a process for, each named for its content."""
    groups: list[list[Block]] = []
    seconds = float(JOB_SECONDS)
    for block in blocks(study):
        if seconds >= JOB_SECONDS:
            groups.append([])
            seconds = 0
        groups[-1].append(block)
        seconds += estimated_seconds(study, block)
    return {f"{group[0].dataset}.{fingerprints.digest(*group)}": group for group in groups}


def estimated_seconds(study: Study, block: Block) -> float:
    """A rough cost, good only for sizing jobs. A user's table is judged by its file's size."""
    if table := study.files.get(block.dataset):
        rows, features = min(Path(table.path).stat().st_size // 50, 5000), 20
    else:
        rows, features = study.shape(block.dataset)
    pairs = rows**2 * (0.25 if study.protocol.validation == "holdout" else 1)
    per_pair = (1.5e-9 if study.protocol.model == "svm" else 1e-10) + 3e-12 * features
    return len(block.seeds) * study.budget(block.label, block.dataset) * (1e-5 + pairs * per_pair)


def prepared_path(study: Study, dataset: str) -> Path:
    """Where a data set's tidy table is kept. Other content gives it another name."""
    return Path("data/prepared", f"{dataset}.{fingerprints.of_dataset(study, dataset)}.parquet")
