"""Which rows belong together or in order, from what the columns hold: docs/dependent-rows.md."""

from swarmselect.data.dependence.examination import examine
from swarmselect.data.dependence.findings import Dependence, Suspect

__all__ = ["Dependence", "Suspect", "examine"]
