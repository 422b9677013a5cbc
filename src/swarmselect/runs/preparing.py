"""From a catalogued data set, or a user's table, to the file that a study's runs read."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from swarmselect.datasets import sources, store
from swarmselect.errors import InputError, notify
from swarmselect.runs.config import Config
from swarmselect.runs.plan import prepared_path
from swarmselect.runs.study import Study


def prepare_dataset(study: Study, name: str, config: Config) -> None:
    if table := study.files.get(name):
        from swarmselect.runs.own_tables import read_file  # slow to import

        dataset = read_file(table)
    else:
        raw = Path("data/raw", name)
        sources.fetch(name, raw, config.mirror_folder(), config.uci_server)
        dataset = sources.parse(name, raw)
    store.write(dataset, prepared_path(study, name))


def unavailable(studies: Iterable[Study], config: Config) -> set[tuple[str, str]]:
    """Prepare the data sets that are not yet, and give the study and name of each that fails."""
    needs = defaultdict(list)
    for study in studies:
        for name in study.datasets:
            needs[name, prepared_path(study, name)].append(study)
    failed = set()
    for (name, path), users in needs.items():
        try:
            if not path.exists():
                prepare_dataset(users[0], name, config)
        except InputError as error:
            notify(str(error))
            failed |= {(study.name, name) for study in users}
    return failed
