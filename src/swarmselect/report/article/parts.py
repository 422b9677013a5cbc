"""Writing all that is generated for the article."""

from collections.abc import Mapping
from pathlib import Path

from swarmselect.files import write_text
from swarmselect.report.article.article_tables import article_tables
from swarmselect.report.article.cited import cited
from swarmselect.report.article.environment import (
    environment_facts,
    environment_table,
    environments,
)
from swarmselect.report.article.evidence import Evidence
from swarmselect.report.article.outcomes import doubts
from swarmselect.report.audit.scope import Facts
from swarmselect.runs.records import Results
from swarmselect.runs.study import packaged_studies


def write_article(results: Mapping[str, Results], build: Path) -> Facts:
    """Write its tables into the folder where it is typeset, and give its facts."""
    evidence = Evidence(results)
    tables, facts, marks = article_tables(evidence), cited(evidence), doubts(evidence)
    if len(origins := environments(results)):
        tables["environment"] = environment_table(origins)
        facts |= environment_facts(origins)
    for name, source in tables.items():
        write_text(build / f"tables/{name}.tex", source)
    facts |= {f"doubt-{name}": mark for name, mark in marks.items()}
    is_cut = any(own.study.reduced or own.study.left_out for own in results.values())
    if is_cut or origins.empty or packaged_studies() - results.keys():
        facts["incomplete"] = "yes"  # and so a fact may be missing
    if marks or is_cut:
        facts["caution"] = "yes"
    return facts
