"""The optimizers by name. A family's file is imported only when one of its names is resolved."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from swarmselect.errors import InputError
from swarmselect.optimizers.resolved import Resolved

__all__ = ["NAMES", "Entry", "Resolved", "resolve"]


class Entry(NamedTuple):
    title: str
    location: str  # file.py:function, in this folder
    presets: Mapping[str, Any] = {}


_BPSO_PAPER = {"population": 12, "first_inertia": 0.9, "last_inertia": 0.4, "acceleration": 2.0}
_BQOXEFO = {"orthogonal_crossover": True, "dynamic_bounds": True, "sine_step": True}

NAMES = {
    "bscso": Entry("BSCSO", "sand_cat.py:bscso"),
    "cbscso": Entry("CBSCSO", "sand_cat.py:bscso", {"schedule": "printed"}),
    "sbscso": Entry("SBSCSO", "sand_cat.py:bscso", {"guided": True}),
    "pbscso": Entry("PBSCSO", "sand_cat.py:bscso", {"schedule": "printed", "guided": True}),
    "bgwo": Entry("BGWO", "grey_wolf.py:bgwo"),
    "ga": Entry("GA", "genetic.py:ga"),
    "bpso": Entry("BPSO", "particle_swarm.py:bpso"),
    "sbpso": Entry("SBPSO", "particle_swarm.py:bpso", {**_BPSO_PAPER, "transfer": "s2"}),
    "vbpso": Entry("VBPSO", "particle_swarm.py:bpso", {**_BPSO_PAPER, "transfer": "v2"}),
    "lbpso": Entry("LBPSO", "particle_swarm.py:bpso", {**_BPSO_PAPER, "transfer": "linear"}),
    "pso": Entry("PSO", "particle_swarm.py:pso"),
    "stoa": Entry("STOA", "sooty_tern.py:stoa"),
    "stoa-ga": Entry("STOA-GA", "sooty_tern.py:stoa_ga"),
    "sho": Entry("SHO", "spotted_hyena.py:sho"),
    "epo": Entry("EPO", "emperor_penguin.py:epo"),
    "efo": Entry("EFO", "electric_fish.py:efo"),
    "bqoxefo": Entry("BQOXEFO", "electric_fish.py:efo", _BQOXEFO),
    "osa": Entry("OSA", "owl.py:osa"),
    "sos": Entry("SOS", "symbiosis.py:sos"),
    "woa": Entry("WOA", "whale.py:woa"),
    "hho": Entry("HHO", "harris_hawks.py:hho"),
    "de": Entry("DE", "differential.py:de"),
    "cso": Entry("CSO", "competitive_swarm.py:cso"),
    "sfe": Entry("SFE", "sfe.py:sfe"),
    "nsga2": Entry("NSGA-II", "nsga2.py:nsga2"),
    "random": Entry("Random", "controls.py:random"),
    "forward": Entry("Forward", "forward.py:forward"),
    "chc": Entry("CHC", "chc.py:chc"),
    "sift": Entry("Sift", "sift.py:sift"),
    "all-features": Entry("All features", "controls.py:all_features"),
    "exhaustive": Entry("Exhaustive", "controls.py:exhaustive"),
}


def resolve(
    optimizer: str | Callable[..., Any], settings: Mapping[str, Any] | None = None
) -> Resolved:
    """The optimizer with its settings checked.

    It is given as a name, "mealpy:Class", "path/to/file.py:function" or a function.
    """
    given = dict(settings or {})
    if isinstance(optimizer, Resolved):
        return Resolved(optimizer.origin, {**optimizer.settings, **given})
    if isinstance(optimizer, partial) and not optimizer.args:
        return resolve(optimizer.func, optimizer.keywords | given)
    if callable(optimizer):
        return Resolved(optimizer, given)
    if isinstance(optimizer, str):
        if entry := NAMES.get(optimizer):
            file, function = entry.location.split(":")
            module = f"{__name__}.{file.removesuffix('.py')}"
            return Resolved((module, function), {**entry.presets, **given}, optimizer)
        file, _, function = optimizer.rpartition(":")
        if file == "mealpy":
            bridge = f"{__name__}.mealpy_bridge"
            import_module(bridge).find_algorithm(function)  # refuses it before any search
            return Resolved((bridge, "mealpy"), {**given, "algorithm": function}, optimizer)
        if file.endswith(".py"):
            return Resolved((Path(file).expanduser().resolve(), function), given)
    raise InputError(
        f"Unknown optimizer {optimizer!r}. Choose from {', '.join(NAMES)}, "
        "or name one of mealpy's as mealpy:Class, or your own as path/to/file.py:function."
    )
