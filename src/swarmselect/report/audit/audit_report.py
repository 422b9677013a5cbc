"""All of the audit that goes beyond the papers' own claims, and the facts for its summary."""

from swarmselect.report import latex
from swarmselect.report.audit.optimism_report import write_optimism, write_optimism_tests
from swarmselect.report.audit.reading_tables import rank_facts, write_readings
from swarmselect.report.audit.scope import Audit
from swarmselect.report.audit.verdict_sentences import verdict_facts
from swarmselect.report.audit.yardstick_tables import write_controls, write_optima


def write_audit(audit: Audit) -> None:
    facts = verdict_facts(audit) | rank_facts(audit)
    write_readings(audit)
    for write in (write_controls, write_optima, write_optimism):
        facts |= write(audit)
    write_optimism_tests(audit)
    latex.write_facts(audit.root / "results" / audit.name / "facts.tex", audit.name, facts)
