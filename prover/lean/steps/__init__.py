"""For each rule of a certificate, the ways to prove its bound in Lean, in the order in which they are tried."""

from collections.abc import Callable

from prover.lean.steps import covers, lower_bounds, order, potentials, refutations, sweeps, upper_bounds, witnesses
from prover.lean.steps.task import Proved, Task

Exporter = Callable[[Task], Proved]

_FAR_APART = (lower_bounds.by_span, lower_bounds.by_enumeration)
EXPORTERS: dict[str, tuple[Exporter, ...]] = {
    "path": (witnesses.path,),
    "tour": (witnesses.tour,),
    "placement": (witnesses.placement,),
    "solution": (witnesses.placement,),
    "order": (order.order,),
    "inclusion": (order.inclusion,),
    "projection": (order.projection,),
    "cover": (covers.cover,),
    "spanning_cover": (covers.spanning_cover,),
    "weights": (potentials.weights, lower_bounds.by_counting, lower_bounds.by_span),
    "congruence": (potentials.congruence,),
    "displacement": (lower_bounds.displacement,),
    "volume": (lower_bounds.volume,),
    "no_plan": _FAR_APART,
    "no_path": _FAR_APART,
    "axiswise": (upper_bounds.axiswise,),
    "blocks": (upper_bounds.blocks,),
    "pigeonhole": (upper_bounds.pigeonhole,),
    "margins": (upper_bounds.margins,),
    "separator": (refutations.separator,),
    "no_tour": (refutations.no_tour,),
    **dict.fromkeys(["no_solution", "duals", "no_placement", "branching"], (refutations.no_placement,)),
    **dict.fromkeys(["search", "landmarks", "layers", "enclosure"], (sweeps.sweep,)),
}
# Any bound on a distance can be swept again, if the board is small enough.
LAST_RESORT: Exporter = sweeps.sweep
