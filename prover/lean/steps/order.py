"""One distance from another: on the same board, of another piece, or on fewer axes."""

from prover.kernel.arithmetic import INF
from prover.kernel.codec import decode_piece, decode_subject
from prover.kernel.quantities import DIAMETER, DISTANCE, ECCENTRICITY, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.lower_bounds import projected
from prover.lean import literals, pieces
from prover.lean.document import by_check, tactics
from prover.lean.steps.task import Proved, Task


def _fits(quantity: Quantity) -> str:
    return by_check(len(quantity.board) * 1e-3)


def _upward(quantity: Quantity) -> tuple[str, Quantity]:
    """The next quantity in the order, and a proof that this one is at most that."""
    place, fits = literals.place(quantity), _fits(quantity)
    if quantity.kind is DISTANCE:
        return f"distance_le_eccentricity {place} {fits}", quantity.sibling(ECCENTRICITY, quantity.cells[0])
    lemma = "eccentricity_le_diameter" if quantity.kind is ECCENTRICITY else "radius_le_diameter"
    return f"{lemma} {place} {fits}", quantity.sibling(DIAMETER)


def below(small: Quantity, large: Quantity) -> str | None:
    """A proof that the one is at most the other by their definitions."""
    if small == large:
        return "Extended.le_refl _"
    if small.kind is RADIUS and large.kind is ECCENTRICITY:
        return f"radius_le_eccentricity {literals.place(large)} {_fits(large)}"
    if small.kind is DIAMETER:
        return None
    proof, middle = _upward(small)
    if middle == large:
        return proof
    rest = below(middle, large)
    return rest and f"Extended.le_trans ({proof}) ({rest})"


def order(task: Task) -> Proved:
    quantity, other = task.quantity, decode_subject(task.step.data["other"])
    assert isinstance(other, Quantity)
    task.use("Symmetry")
    small, large = (quantity, other) if task.bound.is_upper else (other, quantity)
    if (comparison := below(small, large)) and task.bound.follows_from(task.known(other)):
        return task.likewise(other, comparison)
    pieces.need(pieces.is_sign_symmetric, quantity.piece)
    if task.bound.is_upper:
        premise = task.at_most(other, task.moves // 2)
    else:
        premise = task.at_least(other, INF if task.bound.value == INF else 2 * task.moves - 1)
    diameter, radius = quantity.sibling(DIAMETER), quantity.sibling(RADIUS)
    chain = [
        f"have : {literals.quantity(a)} ≤ {literals.quantity(b)} := {below(a, b)}"
        for a, b in [(small, diameter), (radius, large)]
    ]
    return Proved(
        tactics(f"have := {premise}", *chain, f"have := diameter_le_twice {task.piece} {task.board}", "arithmetic")
    )


def _image(onto: str, quantity: Quantity) -> str:
    return " ".join([f"({onto}).{quantity.name}", *map(literals.cell, quantity.cells)])


def inclusion(task: Task) -> Proved:
    quantity = task.quantity
    other = Quantity(quantity.kind, decode_piece(task.step.data["piece"]), quantity.board, quantity.cells)
    slow, fast = (other.piece, quantity.piece) if task.bound.is_upper else (quantity.piece, other.piece)
    task.use("Gaps")
    proof = pieces.inclusion(slow, fast, len(quantity.board))
    onto = f"Always.onto (X := {literals.piece(slow)}) (Y := {literals.piece(fast)}) (B := {task.board}) {proof}"
    return task.likewise(other, _image(onto, quantity))


def projection(task: Task) -> Proved:
    quantity, axes = task.quantity, task.step.items("axes")
    image = projected(quantity, decode_piece(task.step.data["piece"]), axes)
    task.use("Projection")
    kept = literals.listed("true" if axis in axes else "false" for axis in range(axes[-1] + 1))
    named = f"(X := {task.piece}) (Y := {literals.piece(image.piece)}) (B := {task.board}) (kept := {kept})"
    onto = f"Always.select_onto {named} {pieces.projection(quantity.piece, image.piece, axes)} {_fits(quantity)}"
    return task.likewise(image, _image(onto, quantity))
