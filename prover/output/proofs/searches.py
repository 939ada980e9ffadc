"""The reasons of steps that go through a board: searches, paths, tours and chases."""

from chess_encodings.model.board import Cell, has_more_cells, size
from prover.kernel.arithmetic import INF
from prover.kernel.quantities import CLOSED_TOUR, DISTANCE, RADIUS
from prover.kernel.rules.distance.chase import meeting, opening, times, winning_positions
from prover.output.documents.blocks import Block, table
from prover.output.documents.phrases import MAX_LISTED, Phrase, listed, say
from prover.output.proofs.diagrams import diagram, is_drawn, marked, numbered
from prover.output.proofs.reason import Checked, Reason, because

MAX_SWEPT_AGAIN = 10**7  # cells, in all the searches whose results one step shows
MAX_SHORT = 8  # axes of a move that is written as a vector
ARROW = " $->$ "


def search(step: Checked) -> Reason:
    piece, board, (source,) = step.quantity.piece, step.quantity.board, step.quantity.cells

    def figures() -> list[Block]:
        if has_more_cells(board, MAX_SWEPT_AGAIN):
            return []
        found = step.facts.distances(piece, board, source)
        counts = [*found.counts.items(), *[(INF, found.unreached)] * bool(found.unreached)]
        return diagram(board, found.at) or (table(["Distance", "Cells"], counts) if len(counts) <= MAX_LISTED else [])

    words = "Machine check: a breadth-first search of the {M} cell(s) gives every distance from the start."
    return because(words + " The greatest finite one is {t}.", M=size(board), t=step.step.bounds.low).showing(figures)


def landmarks(step: Checked) -> Reason:
    quantity, bounds, sources = step.quantity, step.step.bounds, list(map(tuple, step["sources"]))
    shown = sources[: min(MAX_LISTED, max(1, MAX_SWEPT_AGAIN // size(quantity.board)))]
    maps = (step.facts.distances(quantity.piece, quantity.board, source) for source in shown)
    found = [say("{e} at {x}", e=distances.eccentricity, x=x) for x, distances in zip(shown, maps, strict=True)]
    words = "Breadth-first searches give these eccentricities: {E}."
    if quantity.kind is RADIUS:
        words += " The radius is at most each of them." * (bounds.high < INF)
        words += _spread(quantity.is_reversible, "at least", bounds.low == INF) * (bounds.low > 0)
    else:
        words += " The diameter is at least each of them." * (bounds.low > 0)
        words += _spread(quantity.is_reversible, "at most", False) * (bounds.high < INF)
    bound = bounds.low if quantity.kind is RADIUS else bounds.high
    return because(words, E=listed([*found, *sources[len(found) :]], most=len(found)), b=bound, M=size(quantity.board))


def _spread(is_reversible: bool, side: str, is_infinite: bool) -> str:
    """How the bound gets from the cells that were searched to all cells."""
    if not is_reversible:
        return (
            f" Up to the board's symmetries, all cells are among those searched, with an eccentricity of {side} {{b}}."
        )
    if is_infinite:
        return " Moves can be taken back, so if one cell does not reach all others, none does."
    terms = "$e + d$" if side == "at most" else "$max(d, e - d)$"
    return (
        " By the triangle inequality, a cell at distance $d$ from one of "
        f"eccentricity $e$ has an eccentricity of {side} "
        f"{terms}. Machine check: up to symmetry, that is {side} {{b}} for each of the {{M}} cell(s)."
    )


def census(step: Checked) -> Reason:
    if step.step.bounds.low == INF:
        return because("Machine check: a search of the {M} cells finds one out of reach.", M=size(step.quantity.board))
    return because(
        "Machine check: breadth-first searches of the {M} cell(s), one from each orbit of the board's symmetries and "
        "weighted by the orbit's size, count the pairs at each distance.",
        M=size(step.quantity.board),
    )


def components(step: Checked) -> Reason:
    return because(
        "Machine check: a search from a cell that no earlier search has reached finds one more component, until all "
        "{M} cell(s) (is|are) reached.",
        M=size(step.quantity.board),
    )


def axioms(step: Checked) -> Reason:
    if step.quantity.is_reversible:
        words = "Moves can be taken back and paths can be joined, so it is enough that all distances are finite. "
        return because(words + "Machine check: one search reaches all {M} cell(s).", M=size(step.quantity.board))
    return because(
        "Machine check: searches from each of the {M} cell(s) show that the distance is finite and symmetric, and "
        "obeys the triangle inequality.",
        M=size(step.quantity.board),
    )


def violation(step: Checked) -> Reason:
    cells = list(map(tuple, step["cells"]))

    def known(*pairs: tuple[int, int]) -> Phrase:
        return listed(step.facts.both(step.quantity.sibling(DISTANCE, cells[a], cells[b])) for a, b in pairs)

    if len(cells) == 3:
        return because("The triangle inequality fails: {F}.", F=known((0, 2), (0, 1), (1, 2)))
    if step.facts.bounds(step.quantity.sibling(DISTANCE, *cells)).low == INF:
        return because("A distance is not finite: {F}.", F=known((0, 1)))
    return because("The distance is not symmetric: {F}.", F=known((0, 1), (1, 0)))


def enclosure(step: Checked) -> Reason:
    """Also of the rule `pocket`."""
    words = "No move leaves these cells, which hold the start but not the end: {S}."
    if step.step.data.get("backward"):
        words = "No move enters these cells from outside, and they hold the end but not the start: {S}."
    return because(words, S=listed(step["cells"])).showing(lambda: marked(step.quantity.board, step["cells"]))


def _move(steps: list[tuple[int, int]], dimension: int) -> Cell | Phrase:
    if dimension <= MAX_SHORT:
        return tuple(dict(steps).get(axis, 0) for axis in range(dimension))
    return listed((say("{s} on axis {a}", s=length, a=axis + 1) for axis, length in steps), most=MAX_SHORT)


def path(step: Checked) -> Reason:
    board, moves, total = step.quantity.board, step["moves"], sum(count for count, _ in step["moves"])
    if total > MAX_LISTED or len(board) > MAX_SHORT:
        runs = (say("{m} ({M} time(s))", m=_move(steps, len(board)), M=count) for count, steps in moves)
        return because(
            "These {t} move(s), in this order, stay on the board and lead there: {W}.", t=total, W=listed(runs, "; ")
        )
    cells = [step.quantity.cells[0]]
    for steps in (dict(steps) for count, steps in moves for _ in range(count)):
        landings = (
            axis.landing(x, steps.get(at, 0)) for at, (axis, x) in enumerate(zip(board.axes, cells[-1], strict=True))
        )
        cells.append(tuple(x for x in landings if x is not None))
    return because("This path has {t} move(s): {W}.", t=total, W=listed(cells, ARROW, MAX_LISTED + 1))


def tour(step: Checked) -> Reason:
    board, back = step.quantity.board, ", and a move leads back to the first" * (step.quantity.kind is CLOSED_TOUR)
    words = f"Each of these cells is a move from the one before{back}. They are all the cells, once each: {{T}}."
    shown = listed(step["tour"], ARROW, MAX_SHORT if is_drawn(board) else MAX_LISTED)
    return because(words, T=shown).showing(lambda: numbered(board, step["tour"]), stands_alone=is_drawn(board))


def separator(step: Checked) -> Reason:
    removed = sorted(set(map(tuple, step["removed"])))
    if not removed:
        return because("The board falls into parts with no move between them.")
    return because(
        "Take away these {s} cell(s): {S}. That would cut a tour into at most {p} stretch(es). But the other cells "
        "fall into more parts than that, with no move between two parts.",
        s=len(removed),
        S=listed(removed),
        p=len(removed) + (step.quantity.kind is not CLOSED_TOUR),
    ).showing(lambda: marked(step.quantity.board, removed))


def no_tour(step: Checked) -> Reason:
    cycle = "A tour" if step.quantity.kind is CLOSED_TOUR else "With an extra cell that joins its ends, a tour"
    return because(
        cycle + " covers the cells by cycles, and crosses the border of every proper subset of them. No cover by "
        "cycles does so for the {m} subset(s) that the certificate lists.",
        m=len(step["cuts"]),
    )


def interception(step: Checked) -> Reason:
    quantity = step.quantity
    if "time" in step.step.data:
        known = step.facts.high(meeting(quantity, step["time"]))
        return because(
            "The piece is in time for the cell that the pawn has after {t} step(s): {F}.", t=step["time"], F=known
        )
    late = [step.facts.low(meeting(quantity, time)) for time in times(quantity)[:MAX_LISTED]]
    words = "For each $t$, the piece needs more than $t$ moves to the cell that the pawn has after $t$ steps. "
    return because(words + "From $t = 0$ on: {F}.", F=listed([*late, *times(quantity)[MAX_LISTED:]]))


def game(step: Checked) -> Reason:
    won, start = winning_positions(step.quantity), opening(step.quantity)
    words = (
        "A position is won if the king has captured, if one of its moves leads to a won position, or if all of the "
        "pawn's do. Machine check: working back from the captures finds {M} won position(s), and this one is "
    )
    if start in won:
        return because(words + "won in {t} half-move(s).", M=len(won), t=won[start])
    return because(words + "not among them.", M=len(won))
