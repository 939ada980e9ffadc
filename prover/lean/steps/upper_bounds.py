"""Upper bounds by crossing a board in parts: axis by axis, in blocks, or from the margins."""

from prover.kernel.quantities import DIAMETER, ECCENTRICITY, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.blocks import axes_of, core_of, on_axes
from prover.lean import literals, pieces
from prover.lean.document import COMPILED, Document, by_check
from prover.lean.steps import gaps
from prover.lean.steps.task import Proved, Task


def axiswise(task: Task) -> Proved:
    quantity, is_king = task.quantity, task.step.data["together"]
    includes = pieces.inclusion(pieces.KING if is_king else pieces.ROOK, quantity.piece, len(quantity.board))
    task.use("Gaps")
    if is_king:
        return Proved(f"{gaps.limits(quantity)}.king {includes} {gaps.by_axes(quantity)}")
    moving = sum(map(bool, quantity.gaps))
    return Proved(f"{gaps.limits(quantity)}.rook (a := {moving}) {includes} {gaps.by_axes(quantity)}", moving)


def _as_axes(quantity: Quantity) -> str:
    """The equivalence between a bound on the quantity and one on its axes."""
    if quantity.kind is RADIUS:
        return "Iff.rfl"
    return f"({' '.join([f'{quantity.name}_crossed', *[gaps.by_axes(quantity)] * len(quantity.cells)])})"


def blocks(task: Task) -> Proved:
    quantity = task.quantity
    pieces.need(pieces.is_by_steps, quantity.piece)
    additive, parts = f"(Additive.{'radius' if quantity.kind is RADIUS else 'crossed'} {task.piece})", []
    for times, axes in task.step.items("blocks"):
        block = on_axes(quantity, list(map(tuple, axes)))
        parts.append(f"additive.block {times} ({_as_axes(block)}.1 {task.at_most(block, task.known(block).high)}) <|")
    task.use("Blocks")
    whole = f"{_as_axes(quantity)}.2 <| additive.reordered (check := {by_check(len(quantity.board) ** 2 * 1e-3)}) <|"
    return Proved("\n".join([f"have additive := {additive[1:-1]}", whole, *parts, "additive.nil"]))


def quick_blocks(document: Document, block: Quantity, moves: int, spare: int) -> str:
    """A theorem that the quantity grows by at most so many moves with each further block of axes."""
    pieces.need(pieces.is_by_steps, block.piece)
    document.use("Pigeonhole")
    piece, side, width = literals.piece(block.piece), block.board[0], len(block.board)
    centre = [f"{cell[0]} " for cell in block.cells]
    cells = "".join(f" (diag {coordinate}k)" for coordinate in centre)
    statement = f"Grows (fun k => {block.name} {piece} (cube {side} k){cells}) {spare} {width} {moves}"
    numbers = f"{side} {''.join(centre)}{width} {moves} {spare}"
    proof = f"{block.name}_by_blocks {piece} {numbers} {by_check(COMPILED)}"
    return document.add("blocks", statement, proof)


def pigeonhole(task: Task) -> Proved:
    quantity, axes = task.quantity, axes_of(task.quantity)
    assert quantity.kind is DIAMETER
    width, moves, times = (task.step.integer(key) for key in ("width", "moves", "times"))
    grows = quick_blocks(task.premises.document, on_axes(quantity, axes[:width]), moves, 1)
    rest = task.at_most(on_axes(quantity, axes[times * width :]), task.moves - times * moves)
    return Proved(f"{grows}.bound {len(axes)} {len(axes) - times * width} {times} {rest} (by decide)")


def margins(task: Task) -> Proved:
    quantity, moves = task.quantity, task.step.items("moves")
    pieces.need(pieces.is_sign_symmetric, quantity.piece)
    core = task.at_most(core_of(quantity, task.step.items("cuts")), task.moves - sum(times for times, _ in moves))
    task.use("Margins")
    path = literals.listed(f"({times}, {list(steps)})" for times, steps in moves)
    axes = len(quantity.board)
    seconds = len(moves) * axes * (8e-3 + axes * 2e-4) * (2 if quantity.kind is ECCENTRICITY else 1)
    return Proved(f"{quantity.name}_by_margins {path} {core} {by_check(seconds)}")
