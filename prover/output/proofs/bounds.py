"""The reasons of steps that bound a distance without going through the board."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from chess_encodings.model.board import LINE
from chess_encodings.model.pieces import Completed, Promoting, meaning
from prover.kernel.arithmetic import INF, Interval, is_brief
from prover.kernel.claim import Apply, Node, Variable
from prover.kernel.codec import decode_piece, decode_subject
from prover.kernel.quantities import DIAMETER, DISTANCE, ECCENTRICITY, POWER, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance import basic, blocks, covers, endless, lower_bounds, potentials, tori
from prover.kernel.rules.terms import add, mul, op, tree
from prover.output.documents.notation import runs
from prover.output.documents.phrases import Phrase, listed, say
from prover.output.proofs.reason import Checked, Reason, because
from prover.output.proofs.terms import neat

MAX_SHOWN = 12


def layers(step: Checked) -> Reason:
    if step.quantity.kind is DISTANCE:
        words = (
            "The end is not " + ("out of" if step["at_most"] else "within") + " reach of {t} move(s) from the start."
        )
    else:
        start = "the start" if step.quantity.cells else "any other"
        words = f"No cell is more than {{t}} move(s) from {start}."
        if not step["at_most"]:
            subject = "The start does not reach" if step.quantity.cells else "No cell reaches"
            words = subject + " all cells in {t} move(s)."
    return because(words + " The opposite is written as a Boolean formula, move by move.", t=step["moves"])


def order(step: Checked) -> Reason:
    quantity, other, bounds = step.quantity, decode_subject(step["other"]), step.step.bounds
    assert isinstance(other, Quantity)
    words = (
        "By definition, a distance is at most its start's eccentricity, and that "
        "lies between the radius and the diameter."
    )
    known = step.facts.bounds(other)
    direct = Interval(known.low if _is_below(other, quantity) else 0, known.high if _is_below(quantity, other) else INF)
    if not direct.implies(bounds):
        words += " Moves can be taken back, so the diameter is at most twice any eccentricity."
    return because(words + " And {F}.", F=_needed(step, other))


def _is_below(a: Quantity, b: Quantity) -> bool:
    is_start = a.kind is RADIUS or (a.kind is DISTANCE and a.cells[:1] == b.cells)
    return b.kind is DIAMETER or (b.kind is ECCENTRICITY and is_start)


def _needed(step: Checked, other: Quantity) -> Phrase:
    """What is known of another quantity, on the sides on which the step bounds its own."""
    low, high = step.step.bounds.low, step.step.bounds.high
    return step.facts.low(other) if high == INF else step.facts.both(other) if low else step.facts.high(other)


def inclusion(step: Checked) -> Reason:
    quantity, piece, bounds = step.quantity, decode_piece(step["piece"]), step.step.bounds
    words = "On this board, each move of {X} is one of {Y}, so the latter is nowhere slower. " * (bounds.low > 0)
    words += "On this board, {X} has all the moves of {Y}, and so is nowhere slower. " * (bounds.high < INF)
    other = Quantity(quantity.kind, piece, quantity.board, quantity.cells)
    return because(words + "And {F}.", X=quantity.piece, Y=piece, F=_needed(step, other))


def composed(step: Checked) -> Reason:
    what = meaning(step.quantity.piece)
    if isinstance(what, Completed):
        words = "Completion makes each infinite distance $2^{k}$, and changes no other."
    elif isinstance(what, Promoting):
        words = "The pawn walks to a target on its way, or else to the last rank, and goes on as the best piece."
    else:
        words = "Between distinct cells, the distance is by definition a constant plus that of the better piece."
    known = listed(map(step.facts.both, basic.parts_of(step.quantity)))
    return because(words + " And {F}.", k=len(step.quantity.board), F=known)


def no_path(step: Checked) -> Reason:
    words = "A path of at most {t} move(s) would solve a Boolean formula that has its moves in binary"
    relaxed = ", with the walls taken away and coordinates modulo $2^{w}$" * bool(step["width"])
    return because(f"{words}{relaxed}.", t=step["moves"], w=step["width"])


def no_plan(step: Checked) -> Reason:
    return because(
        "Once the kind and the length of each move are fixed, the axes can be taken one by one. Machine check: no such "
        "choice for {t} move(s), with steps of at most {n}, takes every axis from its start to its end.",
        t=step["moves"],
        n=max(step.quantity.board) - 1,
    )


def projection(step: Checked) -> Reason:
    piece = decode_piece(step["piece"])
    return because(
        "Keep only the axes {A}. There each move is one of {Y}, or stands still, so a path projects to a path that is "
        "no longer. And {F}.",
        A=runs([axis + 1 for axis in step["axes"]]),
        Y=piece,
        F=step.facts.low(lower_bounds.projected(step.quantity, piece, step["axes"])),
    )


def displacement(step: Checked) -> Reason:
    return because(
        "Signs never matter to the piece, so reflect any cell into the lower half of each axis. The displacement {v} "
        "fits from there. A path that makes it can be shifted to a fixed start on a larger board, where {F}.",
        v=tuple(step["displacement"]),
        F=step.facts.low(lower_bounds.displaced(step.quantity, step["displacement"])),
    )


def volume(step: Checked) -> Reason:
    (kinds, needed), moves = lower_bounds.volumes(step.quantity), step["moves"]
    signs = ", counted with all their signs, as signs never matter" * step.quantity.rule.sign_symmetric
    sums = math.comb(kinds + moves, moves)
    binomial = Apply("binomial", (tree(kinds + moves), tree(moves)))
    return because(
        "On this board a move is one of {M} vectors. So at most {t} move(s) have at most {S} different sums. That is "
        f"fewer than the {{n}} or more displacements that are needed to reach all cells{signs}.",
        M=kinds,
        t=moves,
        S=Apply("=", (binomial, tree(sums))) if is_brief(sums) else binomial,
        n=needed,
    )


def _weight(potential: potentials.Potential) -> Node:
    gap, extra = Variable("g"), tree(0)
    for residue, value in sorted(potential.table.items(), reverse=True):
        extra = op("if", op("=", op("mod", gap, potential.modulus), residue), value, extra) if value else extra
    return neat(tree(add(mul(potential.slope, gap), extra if any(potential.table.values()) else 0)))


def _on_axes(keys: Sequence[Any]) -> dict[Any, Phrase]:
    """For each key, the axes that have it."""
    axes = defaultdict(list)
    for axis, key in enumerate(keys, 1):
        axes[key].append(axis)
    return {key: say("on {noun} {A}", noun="axes" if own[1:] else "axis", A=runs(own)) for key, own in axes.items()}


def weights(step: Checked) -> Reason:
    given = [potentials.Potential(slope, modulus, dict(table)) for slope, modulus, table in step["potentials"]]
    need, gain = potentials.need_and_gain(step.quantity, [given[at] for at in step["axes"]])
    shown = (
        say("{w} {axes}", w=_weight(given[at]) if len(given[at].table) <= MAX_SHOWN else "a long table", axes=axes)
        for at, axes in _on_axes(step["axes"]).items()
    )
    words = (
        "Give a weight to the displacement $g$ from the start along each axis: {W}. The "
        "sum of these weights has to rise by {a}, "
    )
    words += (
        "and one move raises it by at most {b}. So it takes at least ${a}/{b}$ moves."
        if gain
        else "and no move raises it."
    )
    return because(words, W=listed(shown, "; ", MAX_SHOWN), a=need, b=gain)


def congruence(step: Checked) -> Reason:
    quantity, form = step.quantity, step["form"]
    residue, modulus = potentials.form_change(quantity.rule, quantity.board, form)
    total = sum(a * gap for a, gap in zip(form, potentials.gaps_of(quantity), strict=True))
    factors = listed((say("{a} {axes}", a=a, axes=axes) for a, axes in _on_axes(form).items() if a), "; ", MAX_SHOWN)
    words = "Add up the coordinates, times these factors: {W}. Each move changes that sum by {r}"
    words += " modulo {m}" * bool(modulus) + ", and it has to change by {s}. "
    if step.step.bounds.low == INF and step.facts.bounds(quantity).low < INF:
        words += "No number of moves does that."
    else:
        words += "It takes at least {a} move(s), and no number of moves from there to below {b} does that."
    low = step.facts.bounds(quantity).low
    return because(words, W=factors, r=residue, m=modulus, s=total, a=low, b=step.step.bounds.low)


def stranded(step: Checked) -> Reason:
    start, end = step.quantity.cells
    if step.facts.bounds(step.quantity.sibling(POWER, start)).high == 0:
        return because("The piece has no move from {x}.", x=start)
    return because("The piece has no move from {x}, and as moves can be taken back, none to it.", x=end)


def axiswise(step: Checked) -> Reason:
    gaps = step.quantity.gaps
    start = "From the middle of the board, no" if step.quantity.kind is RADIUS else "No"
    if step["together"]:
        words = "The piece has the king's moves, so one move narrows the gap on every axis by 1. "
        return because(words + start + " gap is over {g}.", g=max(gaps))
    words = (
        "The piece slides any distance along one axis, so one move closes the gap "
        "there. At most {g} ax(is|es) ha(s|ve) a gap."
    )
    return because(words, g=sum(map(bool, gaps)))


def in_blocks(step: Checked) -> Reason:
    parts = [(times, blocks.on_axes(step.quantity, list(map(tuple, axes)))) for times, axes in step["blocks"]]
    shown = (say("{n} block(s) of {k} ax(is|es) with {F}", n=n, k=len(q.board), F=step.facts.high(q)) for n, q in parts)
    return because(
        "A move on some of the axes, in any order, is a move. So the piece can cross one block of axes after another, "
        "and the bounds add up: {F}. In all that is {t} move(s).",
        F=listed(shown, "; ", MAX_SHOWN),
        t=sum(times * step.facts.bounds(part).high for times, part in parts),
    )


def pigeonhole(step: Checked) -> Reason:
    rest = blocks.on_axes(step.quantity, blocks.axes_of(step.quantity)[step["times"] * step["width"] :])
    return because(
        "Machine check, by searches of {B}: among any {a} axes, each with a start and an end, some {b} can be crossed "
        "in {t} move(s) while the others stand still. Cross such a block {m} time(s), which takes {u} move(s). For the "
        "axes that are left, {F}.",
        B=blocks.on_axes(step.quantity, blocks.axes_of(step.quantity)[: step["width"]]).board,
        a=step["width"] + 1,
        b=step["width"],
        t=step["moves"],
        m=step["times"],
        u=step["times"] * step["moves"],
        F=step.facts.high(rest),
    )


def margins(step: Checked) -> Reason:
    core = blocks.core_of(step.quantity, step["cuts"])
    goal = (
        "Steer one cell toward the other on each axis. Then both lie in a copy of {B}"
        if step.quantity.kind is DIAMETER
        else "Steer any target inward on each axis, by moves that can be taken back. Then it lies in the inner box {B}"
    )
    return because(
        "Take these {t} move(s), whose signs are free: {W}. Axis by axis, their steps add up to at least {c}, and none "
        f"is over half of the side that is left. {goal}, where {{F}}.",
        t=sum(times for times, _ in step["moves"]),
        W=listed((say("{m} ({n} time(s))", m=move, n=times) for times, move in step["moves"]), "; ", MAX_SHOWN),
        c=tuple(step["cuts"]),
        B=core.board,
        F=step.facts.high(core),
    )


def _templates(step: Checked, pairs: str) -> Reason:
    plans = step["plans"]
    return because(
        "A template fixes the kind and the length of each move, and leaves its direction free. A move may be left out. "
        f"Machine check, axis by axis: {pairs} by a path that follows a template from a list of {{m}}. None has more "
        "than {t} move(s), and their lengths are {T}.",
        m=len(plans),
        t=max(map(len, plans)),
        T=listed((say("({L})", L=listed(length for _, length in plan)) for plan in plans), most=MAX_SHOWN),
    )


def cover(step: Checked) -> Reason:
    return _templates(step, "the start is joined to any cell" if step.quantity.cells else "any two cells are joined")


def spanning_cover(step: Checked) -> Reason:
    smaller = step.facts.high(covers.smaller_cube(step.quantity))
    reason = _templates(step, "any two cells at the two ends of some axis are joined")
    return reason + because("Any other two lie in a cube whose side is one less, and {F}.", F=smaller)


def cover_every_dimension(step: Checked) -> Reason:
    parts = covers.read_every_dimension(step.facts, step.step.claim())
    is_radius = parts is not None and parts[0].kind is RADIUS
    pairs = "the cell with all coordinates {c} is joined to any cell" if is_radius else "any two cells are joined"
    words = "The cases that further axes bring repeat, so finitely many dimensions stand for all."
    return _templates(step, pairs) + because(words, c=step.step.data.get("centre"))


def window(step: Checked) -> Reason:
    quantity, margin, bounds = step.quantity, step["margin"], step.step.bounds
    words = (
        "Cut out the window that reaches {m} past the two cells, as far as the board goes. In its own coordinates, {F}."
    )
    words += " A path in it is one on the whole board." * (bounds.high < INF)
    is_ample = set(quantity.board.axes) == {LINE} and margin >= endless.steinitz_margin(quantity)
    if bounds.low == INF or (is_ample and bounds.low and not quantity.rule.slides):
        words += (
            " By Steinitz's lemma, the leaps of any path, with each slide cut into leaps, can "
            "be put in an order that stays in the window."
        )
    elif bounds.low and quantity.rule.slides:
        words += (
            " If there is a path of fewer than {t} moves, the window has one too: the lengths of its slides solve a "
            "system of linear inequalities, which then has a small solution (Schrijver, Theory of Linear and Integer "
            "Programming, Theorem 17.1)."
        )
    elif bounds.low:
        words += " A path of fewer than {t} moves is too short to leave the window and come back."
    return because(words, m=margin, t=bounds.low, F=_needed(step, endless.windowed(quantity, margin)))


def rolling(step: Checked) -> Reason:
    image = endless.rolled(step.quantity, step["period"])
    words = "Roll the board up to {B}." if step["period"] else "Take the walls away."
    return because(words + " A path becomes a path that is no longer, and {F}.", B=image.board, F=step.facts.low(image))


def lifting(step: Checked) -> Reason:
    lifts = tori.lifts(step.quantity, step["moves"])
    words = "Unroll the torus to the lattice, where a path ends at some copy of its target. "
    if not lifts:
        return because(words + "No copy is near enough for {t} move(s).", t=step["moves"])
    words += "Only these copies are near enough for {t} move(s): {F}."
    return because(words, t=step["moves"], F=listed(map(step.facts.both, lifts), most=MAX_SHOWN))


def shifting(step: Checked) -> Reason:
    quantity, bounds = step.quantity, step.step.bounds
    words = "Shifts take any cell of a torus to any other, so all cells have one eccentricity."
    words += " It is at least each distance, and {F}." * (bounds.low > 0)
    words += " The moves of the plain box are moves of the torus, and {G}." * (bounds.high < INF)
    far = quantity.sibling(DISTANCE, (0,) * len(quantity.board), tuple(step["far"]))
    return because(words, F=step.facts.low(far), G=step.facts.high(tori.unwrapped(quantity)))
