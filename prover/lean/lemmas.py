"""The lemmas of docs/lemmas.md that the library has. Each gives a fact, and the tactics before `arithmetic`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from chess_encodings.model.pieces import Piece, rule_of
from prover.kernel.claim import Apply, Node, literal
from prover.kernel.codec import decode_piece
from prover.kernel.quantities import DIAMETER, DISTANCE, ECCENTRICITY, RADIUS, Kind
from prover.kernel.rules.distance.covers import every_dimension
from prover.kernel.rules.lemmas import words
from prover.kernel.rules.lemmas.reductions import block_of
from prover.kernel.rules.terms import INFINITY, joined
from prover.kernel.trees import plain_value
from prover.lean import literals, pieces
from prover.lean.comparisons import Prover
from prover.lean.document import ARITHMETIC, ENTRYWISE, by_check
from prover.lean.refusal import NotExportable
from prover.lean.scopes import Scope
from prover.lean.shapes import Shape, minus, node
from prover.lean.steps import lower_bounds, upper_bounds


class Stated(NamedTuple):
    fact: Node
    lines: list[str]
    needs: tuple[Node, ...] = ()  # what those lines leave to `arithmetic`, beside what the kernel has checked


@dataclass(frozen=True)
class Use:
    """Where a lemma is cited."""

    prover: Prover
    shape: Shape
    is_upper: bool

    @property
    def term(self) -> Node:
        return self.shape.term

    def use(self, *modules: str) -> None:
        self.prover.bounds.document.use(*modules)

    def includes(self, small: Piece) -> str:
        return pieces.inclusion(small, self.shape.piece, self.shape.given_dimension, self.shape.least_dimension)

    def at_least(self, low: Node | int) -> Node:
        return node("<=", low, self.term)

    def at_most(self, high: Node | int) -> Node:
        return node("<=", self.term, high)

    def measured(self, measure: str) -> tuple[Node, str, str]:
        """The measure of the gaps, its name for a lemma, and the proof."""
        value, proof = self.shape.measure(measure)
        return value, f"(a := {self.shape.text(value)})", proof


def _with_product(use: Use, stated: Stated) -> Stated:
    """A total gap may be a product of two variables."""
    if not use.shape.is_uniform:
        return stated
    gap, k = use.shape.plain_gap, use.shape.dimension
    total = node("*", k, gap)
    empty = node("implies", node("=", gap, 0), node("=", total, 0))
    large = node("implies", node("<=", 1, gap), node("<=", minus(node("+", k, gap), 1), total))
    line = f"have := product_bounds {use.shape.text(k)} {use.shape.text(gap)} {ENTRYWISE}"
    return Stated(node("and", stated.fact, empty, large), [*stated.lines, line])


def _rate(use: Use, measure: str) -> tuple[int, str]:
    piece, dimension = use.shape.piece, use.shape.given_dimension
    most = words.heaviest(rule_of(piece), measure, dimension)
    return most, f"{most} (by decide) {pieces.rate(piece, measure, most, dimension)}"


def _share(value: Node, most: int) -> Node:
    return node("ceil", node("/", value, most))


def counting(use: Use, measure: str) -> Stated:
    shape = use.shape
    if measure == "widest":
        most, attains = pieces.reach(shape.piece) or 1, shape.fact("Attains")
        gaps = list(dict.fromkeys(shape.gaps))
        lines = [
            f"have := {attains}.counting_widest (a := {shape.text(gap)}) {most} (by decide) {ENTRYWISE}" for gap in gaps
        ]
        return Stated(use.at_least(_share(use.shape.widest, most)), lines)
    most, rate = _rate(use, measure)
    if measure == "odd" and shape.kind is not DISTANCE:
        value, named, proof = use.measured("moving")
        return Stated(
            use.at_least(_share(value, most)), [f"have := {shape.fact('Extreme')}.counting_odd {named} {rate} {proof}"]
        )
    value, named, proof = use.measured(measure)
    stated = Stated(
        use.at_least(_share(value, most)),
        [f"have := {shape.fact('Attains')}.counting {named} .{measure} {rate} {proof}"],
    )
    return _with_product(use, stated) if measure == "total" else stated


def parity(use: Use) -> Stated:
    if use.is_upper:
        raise NotExportable("the library's lemma on parity gives lower bounds only")
    shape, (most, rate), (total, named, proof) = use.shape, _rate(use, "total"), use.measured("total")
    arguments = f"{named} {rate} {pieces.parity(shape.piece, 1, shape.given_dimension)} {proof}"
    if shape.kind is DISTANCE:
        low = node("+", _share(total, most), node("mod", node("+", _share(total, most), total), 2))
        return _with_product(use, Stated(use.at_least(low), [f"have := {shape.fact('Attains')}.parity {arguments}"]))
    fact = node("implies", node("<=", 1, total), use.at_least(node("+", _share(minus(total, 1), most), 1)))
    return _with_product(use, Stated(fact, [f"have := {shape.fact('Extreme')}.parity {arguments}"]))


def axiswise(use: Use, measure: str) -> Stated:
    limits = use.shape.fact("Limits")
    if measure == "widest":
        widest = use.shape.widest
        line = f"have := {limits}.king (t := {use.shape.text(widest)}) {use.includes(pieces.KING)} {ENTRYWISE}"
        return Stated(use.at_most(widest), [line])
    (value, named, proof), is_total = use.measured(measure), measure == "total"
    lemma, model = ("wazir", pieces.WAZIR) if is_total else ("rook", pieces.ROOK)
    stated = Stated(use.at_most(value), [f"have := {limits}.{lemma} {named} {use.includes(model)} {proof}"])
    return _with_product(use, stated) if is_total else stated


def same_cell(use: Use) -> Stated:
    condition = node("<=", use.shape.widest, 0)
    return Stated(
        node("implies", condition, use.at_most(0)), ["intro _", f"have := {use.shape.fact('Limits')}.still {ENTRYWISE}"]
    )


def other_cell(use: Use) -> Stated:
    value, named, proof = use.measured("moving")
    return Stated(use.at_least(node("min", value, 1)), [f"have := {use.shape.fact('Attains')}.apart {named} {proof}"])


def colours(use: Use, axes: int, modulus: int) -> Stated:
    shape, dimension = use.shape, use.shape.given_dimension
    if modulus != 2 or axes == 1 or (axes and shape.kind is DISTANCE):
        raise NotExportable("the library has only the two colours of a chessboard")
    if shape.kind is DISTANCE:
        total, named, proof = use.measured("total")
        even = pieces.parity(shape.piece, 0, dimension)
        line = f"have := {shape.fact('Attains')}.colour {named} {shape.fact('Limits')} {even} {proof}"
        return Stated(node("implies", node("=", node("mod", total, 2), 1), use.at_least(INFINITY)), [line])
    if axes:
        even = f"2 {pieces.planar_colour(shape.piece, dimension, shape.least_dimension)}"
    else:
        even = f"_ (Always.whole {pieces.parity(shape.piece, 0, dimension)})"
    line = f"have := {shape.fact('Extreme')}.colours {even} {ENTRYWISE}"
    return Stated(node("implies", node("<=", 1, shape.gaps[0]), use.at_least(INFINITY)), ["intro _", line])


def displacement(use: Use, steps: list[int]) -> Stated:
    shape, moves, document = use.shape, len(steps) - 1, use.prover.bounds.document
    seconds = lower_bounds.span_seconds(rule_of(shape.piece), len(steps), moves)
    use.use("Displacement")
    escapes = document.add("span", f"Escapes {literals.piece(shape.piece)} {moves} {steps}", by_check(seconds)[1:-1])
    if pieces.is_sign_symmetric(shape.piece):
        proof = f"{shape.fact('Extreme')}.by_span {moves} {steps} {escapes} {ENTRYWISE}"
    elif shape.kind is DIAMETER:
        proof = f"diameter_by_span {moves} {steps} {escapes} {shape.inside(list(map(literal, steps)))}"
    else:
        raise NotExportable(f"the library knows too few symmetries of {shape.piece}")
    fits = joined("and", [node("<=", step, gap) for step, gap in zip(steps, shape.gaps, strict=True)])
    line = f"have : ({len(steps)} : Int) ≤ {shape.text(shape.term)} := {proof}"
    return Stated(node("implies", fits, use.at_least(len(steps))), ["intro _", line])


def volume(use: Use) -> Stated:
    """In a given dimension, a displacement whose steps grow fast enough does as well."""
    if (dimension := use.shape.given_dimension) is None:
        raise NotExportable("the library counts volumes on given boards only")
    rule = rule_of(use.shape.piece)
    lower_bounds.span_seconds(rule, dimension, dimension - 1)
    candidates = ([base**axis for axis in range(dimension)] for base in (2**power for power in range(1, 9)))
    for steps in candidates:
        if lower_bounds.escapes(rule, dimension - 1, tuple(steps)):
            return displacement(use, steps)
    raise NotExportable("no displacement was found that takes a move for each axis")


def _on_cube(use: Use, side: Node | int, dimension: Node | int, piece: Piece | None = None) -> Node:
    if use.shape.board.name != "cube":
        raise NotExportable("the library's lemma is about boards that are written as cubes")
    return node(use.shape.kind.name, literal(piece or use.shape.piece), node("cube", side, dimension))


def projection(use: Use, piece: Any, axes: int) -> Stated:
    shape, image = use.shape, decode_piece(piece)
    if shape.kind.cells:
        raise NotExportable("the library projects only the radius and the diameter of a cube")
    smaller = _on_cube(use, shape.board.args[0], axes, image)
    use.use("Projection")
    named = f"(Y := {literals.piece(image)}) (j := {axes})"
    onto = f"Always.cube_onto {named} {pieces.projection(shape.piece, image, range(axes))} {ENTRYWISE}"
    line = f"have : {shape.text(smaller)} ≤ {shape.text(shape.term)} := Onto.{shape.kind.name} ({onto})"
    return Stated(use.at_least(smaller), [line])


class _Growth(NamedTuple):
    """A `Grows`: a quantity rises by at most `increase` from each window of sides, or of dimensions, to the next."""

    proof: str
    at: Callable[[Node | int], Node]  # the quantity at a side or a dimension
    size: Node  # the one that is asked about
    window: range
    increase: Node


def _by_quotient(use: Use, growth: _Growth, offset: int) -> Stated:
    def quotient(size: Node | int) -> Node:
        return node("floor", node("/", node("+", node("*", growth.increase, minus(size, 1)), offset), len(window)))

    text, window = use.shape.text, growth.window
    use.use("Cases")
    bases = [f"  all_cons (show {text(growth.at(size))} ≤ _ by arithmetic) <|" for size in window]
    numbers = f"{text(growth.size)} {len(window)} {literals.argument(offset)}"
    lines = [
        f"have : {text(growth.at(growth.size))} ≤ _ := ({growth.proof}).quotient {numbers} {ARITHMETIC} <|",
        f"  all_of_list {list(window)} (by decide) <|",
        *bases,
        "  all_nil",
    ]
    needs = tuple(node("<=", growth.at(size), quotient(size)) for size in window)
    return Stated(use.at_most(quotient(growth.size)), lines, needs)


def _by_residue(use: Use, growth: _Growth) -> Stated:
    text, size, first, period = use.shape.text, growth.size, growth.window.start, len(growth.window)
    facts, lines, given = [], [f"have grows := {growth.proof}"], plain_value(size)
    rounds = (
        node("floor", node("/", minus(size, first), period)) if given is None else literal((given - first) // period)
    )
    for start in growth.window if given is None else [first + (given - first) % period]:
        matches = node("=", node("mod", minus(size, first), period), start - first)
        high = node("+", growth.at(start), node("*", growth.increase, rounds))
        facts.append(node("implies", matches, use.at_most(high)))
        bound = f"{text(growth.at(size))} ≤ {text(growth.at(start))} + ({text(growth.increase)} * {text(rounds)} : Int)"
        lines.append(f"have : {use.prover.goal(matches, True, use.shape.scope)} → {bound} :=")
        lines.append(f"  fun _ => grows.step {text(size)} {start} {text(rounds)} {ARITHMETIC}")
    return Stated(joined("and", facts), [*lines, "clear grows"])


def _induction(use: Use, growth: _Growth, offset: int | None) -> Stated:
    return _by_residue(use, growth) if offset is None else _by_quotient(use, growth, offset)


def margins(use: Use, short: int, long: int, first: int, offset: int | None) -> Stated:
    shape, k = use.shape, use.shape.dimension
    pieces.need(pieces.is_sign_symmetric, shape.piece)
    use.use("Margins")
    leaps, numbers = use.includes(Piece("leaper", (short, long))), f"{short} {long} {first} {shape.text(k)}"
    grows = f"{shape.kind.name}_grows {literals.piece(shape.piece)} {numbers} {leaps} {ARITHMETIC}"
    window = range(first, first + (short + long) * (2 if shape.kind is RADIUS else 1))
    return _induction(use, _Growth(grows, lambda n: _on_cube(use, n, k), shape.board.args[0], window, k), offset)


def blocks(use: Use, width: int, moves: int, first: int, offset: int | None) -> Stated:
    """The radius is bounded by the centre's eccentricity."""
    shape, side = use.shape, plain_value(use.shape.board.args[0])
    block = block_of(shape.kind, shape.piece, side, width)
    centre = [cell[0] for cell in block.cells]

    def at(k: Node | int) -> Node:
        cube = _on_cube(use, shape.board.args[0], k)
        return (
            node("eccentricity", literal(shape.piece), node("cube", side, k), node("diag", *centre, k))
            if centre
            else cube
        )

    grows = upper_bounds.quick_blocks(use.prover.bounds.document, block, moves, first)
    stated = _induction(use, _Growth(grows, at, shape.dimension, range(first, first + width), literal(moves)), offset)
    cells = (f"(diag {a} {shape.text(shape.dimension)}) (diag_mem {ARITHMETIC})" for a in centre)
    return stated._replace(lines=[*stated.lines, *(f"have := radius_le_eccentricity {shape.place} {x}" for x in cells)])


def premise(use: Use, moves: int, first: int) -> Stated:
    shape = use.shape
    known = use.prover.prove(
        every_dimension(DIAMETER.name, shape.piece, plain_value(shape.board.args[0]), moves, first), True, Scope()
    )
    fact = node("implies", node(">=", shape.dimension, first), use.at_most(moves))
    return Stated(fact, [f"have := {known} {shape.text(shape.dimension)}"])


def _sibling(shape: Shape, kind: Kind) -> Node:
    return node(kind.name, shape.term.args[0], shape.board)


def _order(shape: Shape) -> list[str]:
    """The quantity's place between the radius and the diameter."""
    cells = [shape.vector(cell, "diag") for cell in shape.cells]
    lines = [f"have := radius_le_diameter {shape.place} {shape.proper()}"]
    for lemma in ("radius_le_eccentricity", "eccentricity_le_diameter") if cells else ():
        lines.append(f"have := {lemma} {shape.place} {cells[0]} {shape.inside(shape.cells[0])}")
    if shape.kind is DISTANCE:
        lines.append(f"have := distance_le_eccentricity {shape.place} {' '.join(cells)} {shape.inside(shape.cells[1])}")
    return lines


def order(use: Use) -> Stated:
    if use.is_upper:
        return Stated(use.at_most(_sibling(use.shape, DIAMETER)), _order(use.shape))
    return Stated(
        use.at_least(use.term if use.shape.kind is DISTANCE else _sibling(use.shape, RADIUS)), _order(use.shape)
    )


def comparison(use: Use, other: Apply) -> Stated:
    """With a piece whose moves this one has."""
    ours, theirs = use.shape, replace(use.shape, term=other)
    slower = replace(ours, term=Apply(ours.term.name, (other.args[0], *ours.term.args[1:])))
    named = f"(X := {literals.piece(theirs.piece)}) (Y := {literals.piece(ours.piece)}) (B := {ours.board_text})"
    onto = f"Always.onto {named} {use.includes(theirs.piece)}"
    image = " ".join([f"({onto}).{ours.kind.name}", *["_"] * len(ours.cells)])
    lines = [f"have : {ours.text(ours.term)} ≤ {ours.text(slower.term)} := {image}", *_order(slower), *_order(theirs)]
    is_below = (
        theirs.kind is DIAMETER
        or slower.term == other
        or (theirs.kind is ECCENTRICITY and (ours.kind is RADIUS or ours.cells[:1] == theirs.cells))
    )
    if is_below:
        return Stated(use.at_most(other), lines)
    pieces.need(pieces.is_sign_symmetric, theirs.piece)
    return Stated(use.at_most(node("*", 2, other)), [*lines, f"have := diameter_le_twice {theirs.place}"])


LEMMAS: dict[str, Callable[..., Stated]] = {
    lemma.__name__: lemma
    for lemma in (
        *(counting, parity, axiswise, same_cell, other_cell, colours, displacement, volume),
        *(projection, margins, blocks, premise, order, comparison),
    )
}
