"""Write the JSON schemas that let an editor complete and check config and study files."""

import json
from pathlib import Path

from swarmselect.runs.config import Config
from swarmselect.runs.study import Study


def schemas():
    study = Study.model_json_schema()
    del study["required"]  # the name is the file's, and `extends` may give the rest
    return {"config.json": Config.model_json_schema(), "study.json": study}


if __name__ == "__main__":
    for name, schema in schemas().items():
        Path(__file__).with_name(name).write_text(json.dumps(schema, indent=1) + "\n")
