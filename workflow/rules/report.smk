"""Each study's tables, figures and facts, as config/reports/ lists them."""

from swarmselect.report.contents import contents

try:
    CONTENTS = {name: contents(study, PAPER_FILES[name].contents) for name, study in STUDIES.items()}
except InputError as error:
    sys.exit(str(error))


report: "../report/overview.rst"


def table_files(root, study):
    stems = (f"{root}results/{study}/tables/{name}" for name in CONTENTS[study].tables)
    tables = [f"{stem}.{suffix}" for stem in stems for suffix in TABLE_SUFFIXES]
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
    if not section or not Path(path.format(root=root)).exists():  # it insists on every file
        return path
    name = Path(path).stem
    return report(
        path,
        caption=str(Path(f"{root}results/{study}/{section}/{name}.rst").resolve()),
        category=study,
        subcategory=section.capitalize(),
        labels={"name": name},
    )


def report_stamp(root, study):
    path = f"{root}results/.stamps/{study}.report"
    return Stamp(path, lambda wildcards: [CONTENTS[study], code("report_study.py")])


# Outputs differ by study, and a caption's path cannot hold a wildcard: hence a rule for each.
for chosen, (study_root, ending) in product(STUDIES, RULE_ENDINGS.items()):
    REPORT_STAMP = report_stamp(study_root, chosen)

    rule report_study:
        name:
            f"report_study_{chosen}{ending}"
        input:
            result_files(study_root, chosen),
            REPORT_STAMP.check,
        output:
            [
                captioned(path, study_root, chosen)
                for path in table_files(study_root, chosen) + figure_files(study_root, chosen)
            ],
            stamp=REPORT_STAMP.path,
        log:
            f"{study_root}logs/report_study/{chosen}.log",
        localrule: True
        params:
            contents=CONTENTS[chosen],
            root=study_root,
            made_from=REPORT_STAMP.made_from,
        script:
            "../../scripts/report_study.py"
