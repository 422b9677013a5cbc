"""Each study's tables, figures and facts, as config/reports/ lists them."""

from swarmselect.report.contents import REPORTS, contents
from swarmselect.runs.study import STUDIES as STUDY_FOLDER
from swarmselect.runs.study import study_file

# A user's own study gets nothing of a paper's, even if it bears the same name.
PACKAGED = [
    path.stem
    for path in map(study_file, CONFIG.studies)
    if path.stem in STUDIES and path.resolve().parent == STUDY_FOLDER.resolve()
]
OWN_CONTENTS = {path.stem: path for path in REPORTS.glob("*.yaml") if path.stem in PACKAGED}
try:
    CONTENTS = {name: contents(study, OWN_CONTENTS.get(name)) for name, study in STUDIES.items()}
except InputError as error:
    sys.exit(str(error))

REPORT_SOURCES = sources(
    "analysis/comparisons.py",
    "analysis/merit.py",
    "analysis/significance.py",
    "analysis/summaries.py",
    "optimizers/*.py",
    *(f"report/{name}.py" for name in ("facts", "latex", "measures", "names", "study_report", "style")),
    "report/figures/*.py",
    "report/tables/*.py",
    "scripts/report_study.py",
)


report: "../report/overview.rst"


def table_files(root, study):
    stems = (f"{root}results/{study}/tables/{name}" for name in CONTENTS[study].tables)
    tables = [f"{stem}.{suffix}" for stem in stems for suffix in ("csv", "tex", "rst")]
    return [*tables, f"{root}results/{study}/facts.tex"]


def figure_files(root, study):
    places = {"pdf": "figures/{}", "png": "figures/{}"}
    places |= {"tex": "results/{}/figures", "rst": "results/{}/figures"}
    return [
        f"{root}{place.format(study)}/{name}.{suffix}"
        for name in CONTENTS[study].figures
        for suffix, place in places.items()
    ]


def captioned(path, root, study):
    """Tables and pictures go into Snakemake's own report, with the caption written beside them."""
    section = {".csv": "tables", ".png": "figures"}.get(Path(path).suffix)
    if not section:
        return path
    name = Path(path).stem
    return report(
        path,
        caption=str(Path(f"{root}results/{study}/{section}/{name}.rst").resolve()),
        category=study,
        subcategory=section.capitalize(),
        labels={"name": name},
    )


# Outputs differ by study, and a caption's path cannot hold a wildcard: hence a rule for each.
for study_name in STUDIES:
    study_stamp = stamp(
        f"{study_name}.report",
        REPORT_SOURCES,
        CONTENTS[study_name],
        force=any(
            replaced(f"figures/{study_name}/{name}.*", f"results/{study_name}/facts.tex")
            for name in CONTENTS[study_name].figures
        ),
    )
    for prefix, study_root in {"report_study": ROOT, "report_published": PUBLISHED_ROOT}.items():

        rule:
            name:
                f"{prefix}_{study_name}"
            input:
                result_files("{root}", study_name),
                study_stamp,
            output:
                [
                    captioned(path, study_root, study_name)
                    for files in (table_files, figure_files)
                    for path in files("{root}", study_name)
                ],
            wildcard_constraints:
                root=re.escape(study_root) or "(?:)",
            localrule: True
            params:
                contents=CONTENTS[study_name],
            script:
                "../../scripts/report_study.py"
