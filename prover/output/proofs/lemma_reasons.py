"""Each lemma's argument, with its witness filled in. docs/lemmas.md has the proofs, under the same titles."""

from collections.abc import Callable
from typing import Any

from prover.kernel.codec import decode_piece
from prover.kernel.quantities import COMPONENTS, DIAMETER, DISTANCE, ECCENTRICITY, MEAN_DISTANCE, METRIC, POWER, RADIUS
from prover.kernel.rules.lemmas import hyperplanes, words
from prover.kernel.rules.lemmas.gaps import gap
from prover.kernel.rules.question import Question
from prover.kernel.rules.terms import op, tree
from prover.output.documents.phrases import listed
from prover.output.proofs.counts import closed_form
from prover.output.proofs.reason import Reason, because
from prover.output.proofs.terms import neat

MEASURES = {
    "widest": "the widest gap on any axis",
    "total": "the sum of the gaps on all axes",
    "moving": "the number of axes with a gap",
    "odd": "the number of axes with an odd gap",
}
_WHERE = {
    DISTANCE: "Between the two cells, {M} is {G}.",
    ECCENTRICITY: "From the start, {M} is up to {G}.",
    RADIUS: "From the middle, {M} is up to {G}, and from no cell is that less.",
    DIAMETER: "Between two cells, {M} is up to {G}.",
    MEAN_DISTANCE: "On average, {M} is {G}.",
}


def _measured(question: Question, measure: str) -> Reason:
    return because(_WHERE[question.kind], M=MEASURES[measure], G=neat(tree(gap(question, measure))))


def _rate(question: Question, measure: str) -> int:
    return question.rule.reach if measure == "widest" else words.heaviest(question.rule, measure, question.dimension)


def _counting(question: Question, measure: str) -> Reason:
    return _measured(question, measure) + because("One move changes it by at most {c}.", c=_rate(question, measure))


def _parity(question: Question) -> Reason:
    reason = _measured(question, "total") + because(
        "One move changes it by an odd number, of at most {c}. So a finite distance has the parity of that sum.",
        c=_rate(question, "total"),
    )
    if question.kind is DISTANCE:
        return reason
    return reason + because(
        "Take a target with the greatest sum $G$, and one with $G - 1$. Both need at least $(G - 1)/{c}$ moves, and "
        "they cannot need equally many, so one needs a move more."
    )


def _axiswise(question: Question, measure: str) -> Reason:
    move = {
        "widest": "has the king's moves, so one move narrows every gap by 1",
        "moving": "slides any distance along one axis, so one move closes a gap",
        "total": "can step by 1 along one axis, so one move narrows a gap by 1",
    }[measure]
    if measure == "moving" and question.kind in (RADIUS, DIAMETER):
        return because(f"The piece {move}. The number of axes is {{k}}.", k=tree(question.dimension))
    return because(f"The piece {move}.") + _measured(question, measure)


def _colour(axes: int) -> str:
    return ("the sum of all coordinates", "the first coordinate", "the sum of the first two coordinates")[axes]


def _colours(question: Question, axes: int, modulus: int) -> Reason:
    apart = "It differs at the two cells." if question.kind is DISTANCE else "It differs at a neighbour on axis 1."
    return because(f"No move changes {_colour(axes)} modulo {{m}}. {apart}", m=modulus)


def _bishops(question: Question, axes: int) -> Reason:
    way = "Set one axis after another, in its plane with the last axis."
    if axes:
        way = "One move makes the gaps past axis 2 even, a move out and back closes each, and the square is left."
    return because(
        f"In a square, two diagonal moves join any two cells of one colour. {way} So the piece joins any two cells at "
        f"which {_colour(axes)} has the same parity, in at most $2k - {1 if axes else 2}$ moves for $k$ axes."
    )


def _displacement(question: Question, steps: list[int]) -> Reason:
    dimension, most = len(steps), max(steps)
    fits = (
        "the origin once the side is over {m}"
        if question.kind is DIAMETER
        else "every cell, with some signs, once the side is at least {M}"
    )
    return because(
        "Any {j} move(s) of any length lie in a hyperplane through the origin that is spanned by some of the {d} "
        "directions of the moves and the axes. Machine check: the displacement {v} "
        "is in none of those {h} hyperplanes. "
        f"So it takes at least {{k}} moves, and it fits from {fits}.",
        j=dimension - 1,
        d=len(hyperplanes.directions(question.rule, dimension)),
        v=tuple(steps),
        h=len(hyperplanes.normals(question.rule, dimension)),
        k=dimension,
        m=most,
        M=2 * most,
    )


def _induction(variable: str, first: int, period: int, offset: int | None) -> Reason:
    ending = (
        "carry over to all larger ones" if offset is None else "start an induction, as the bound grows by just as much"
    )
    words = f"So the bounds for the {variable}s from {{a}} to {{z}} {ending}."
    return because(words, a=first, z=first + period - 1)


def _blocks(question: Question, width: int, moves: int, first: int, offset: int | None) -> Reason:
    ends, bounded = "a start and an end", "the diameter"
    if question.kind is RADIUS:
        ends, bounded = "its start in the middle and any end", "the centre's eccentricity, which bounds the radius"
    return because(
        f"Machine check, by searches of {{B}}: among any {{s}} axes, each with {ends}, some {{b}} can be crossed in "
        "{t} move(s) while the others stand still. So from the dimension {a} on, {b} more ax(is|es) add(s|) at most "
        f"{{t}} to {bounded}.",
        B=op("C", op("cube", question.side, width)),
        s=first + width,
        b=width,
        t=moves,
    ) + _induction("dimension", first, width, offset)


def _margins(question: Question, short: int, long: int, first: int, offset: int | None) -> Reason:
    period = (short + long) * (2 if question.kind is RADIUS else 1)
    goal = "any target inward" if question.kind is RADIUS else "one cell toward another"
    held = "it" if question.kind is RADIUS else "both"
    return because(
        "Put the axes in a cycle, and let each in turn take a step of {l} while the next takes a step of {s}. These "
        f"{{k}} moves, whose signs are free, steer {goal} by up to {{c}} on every "
        "axis, until a board whose side is {p} "
        f"less holds {held}. So from the side {{a}} on, adding {{p}} to the side adds "
        f"at most {{k}} to the {question.kind.name}.",
        l=long,
        s=short,
        k=tree(question.dimension),
        c=short + long,
        p=period,
    ) + _induction("side", first, period, offset)


def _room(question: Question, side: int) -> Reason:
    return because(
        "The board has all the paths of the cube of side {m} in its corner. Any other path "
        "has to leave that cube, and to come back.",
        m=side,
    )


def _order(question: Question) -> Reason:
    if question.kind is POWER:
        return because("The number of moves from a cell lies between the least and the greatest.")
    if question.kind is COMPONENTS:
        return because("The board is not empty.")
    return because("By definition, no distance is over the diameter, and no eccentricity is below the radius.")


def _disconnected(question: Question) -> Reason:
    is_direct = question.kind is METRIC or not question.kind.is_whole
    return because(
        "Some distance is infinite." + " Moves can be taken back, so the board falls into parts." * (not is_direct)
    )


def _pairing(question: Question) -> Reason:
    return because(
        "One move closes two equal gaps. At most one gap of each size is left over, and takes a move of its own. So "
        "$H$ gaps, of which the widest is $W$, take at most $(H + W)/2$ moves."
        + " Take the mean over all pairs, in which $W$ is less than the side."
        * (question.kind is MEAN_DISTANCE)
    )


_HALF_ARE_ODD = " On an even side, each gap of a random pair is odd with probability 1/2, whatever the others are."


def _minority(question: Question) -> Reason:
    target = " From any cell, some target has odd gaps on half of the axes, as far as the sides allow."
    return because(
        "Each move is on one axis or on all. So the axes that no move on one axis touches have gaps of one parity, and "
        "each odd gap, or else each even one, takes a move of its own."
        + {DISTANCE: "", MEAN_DISTANCE: _HALF_ARE_ODD}.get(question.kind, target)
    )


def _templates(question: Question, even: list[int], odd: list[int]) -> Reason:
    return because(
        "With some choice of signs, steps of {E} cross any even gap of an axis without leaving it, and steps of {O} "
        "any odd gap. Play the list for the more frequent parity on all axes at once. Then set each of the other "
        "axes, which are at most half, with one more move." + _HALF_ARE_ODD * (question.kind is MEAN_DISTANCE),
        E=listed(even),
        O=listed(odd),
    )


def _slide(question: Question, model: str) -> Reason:
    moving = {"Q": "", "B": ", and they include the first two", "Bbar": ", and they are all the axes"}[model]
    return because(f"The axes with a gap all have the same one{moving}. So it takes one move at most.")


def _two_lengths(question: Question) -> Reason:
    if question.kind is DISTANCE:
        return because("All steps of a move have one length, and the two cells have gaps of two lengths.")
    return because("All steps of a move have one length, and there is room for a target with the gaps 2 and 1.")


_SIGNS = "From any cell, each move fits with some choice of signs, and from a corner with only one."
_COMPLETED_METRIC = {
    "connected": "All the piece's distances are finite, so completion changes none, and moves can be taken back.",
    "short": "No distance is over $2^(k+1)$, for $k$ axes. ",
    "slides": (
        "A piece that slides so freely needs at most $3k <= 2^(k+1)$ moves, for "
        "$k$ axes, to any cell that it can reach. "
    ),
}
_WAY_ROUND = (
    "A way round either stays in one component, or has a leg of $2^k$, and has two "
    "such legs if its ends share a component."
)
_DETOUR_METRIC = {
    "short": (
        "Each leg of a way round pays the constant of the definition and a move, and no distance is over two such legs."
    ),
    "pairing": "By pairing gaps, the first piece is at most $(n - 1)/2$ moves behind the other on each leg of a way "
    "round, for the side $n$. That way pays the constant of the definition once more, which is at least $n - 1$.",
}

# name: (the title, and the argument)
LEMMAS: dict[str, tuple[str, str | Callable[..., Reason]]] = {
    "same_cell": ("Same cell", "A cell is no move away from itself."),
    "other_cell": ("Other cell", "It takes a move to get to another cell."),
    "counting": ("Counting", _counting),
    "parity": ("Parity", _parity),
    "axiswise": ("King and rook", _axiswise),
    "halved_steps": ("King and rook", lambda q: because(
        "The piece makes a king's step in two moves: one on the first axis, and one on the others."
    ) + _measured(q, "widest")),
    "pairing": ("Pairing", _pairing),
    "pairing_by_size": ("Pairing", "One move closes two equal gaps, or a single one. Do so for each size of gap."),
    "minority": ("One axis or all", _minority),
    "templates": ("One axis or all", _templates),
    "slide": ("One slide", _slide),
    "two_lengths": ("One slide", _two_lengths),
    "one_parity": ("All axes at once", "If all gaps are odd, one move of length 1 makes them even. Two moves then "
                   "close any one gap, while the other axes go out and back."),
    "two_parities": ("All axes at once", "A move changes the parity of all gaps or of none, and these gaps do not all "
                     "have one parity."),
    "interior": ("Walls", "The cell is at least the longest step from each wall, so every move fits."),
    "near_wall": ("Walls", "Every move fits from the middle. From this cell, a move with the longest step towards the "
                  "nearest wall does not."),
    "corner": ("Walls", _SIGNS),
    "off_corner": ("Walls", _SIGNS + " This cell has an axis on which a step of 1 fits with both signs."),
    "gray_code": ("Gray code", "On side 2, a move adds a vector modulo 2. The board is connected, so these vectors "
                  "hold a basis, and the Gray code in that basis is a closed tour."),
    "colours": ("Colours", _colours),
    "bishops": ("Bishops", _bishops),
    "stranded": ("A cell with no move", lambda q, step: because(
        "Each move has a step of at least {m}, and the middle cell is nearer than that to every wall. So no move "
        "enters or leaves it.", m=step)),
    "missing_step": ("A missing step", "Some step of the king is no move of this piece, whatever its signs. From each "
                     "cell, some choice of those signs stays on the board."),
    "volume": ("Volume", lambda q: because(
        "With $k$ axes of side $n$, there are fewer than ${a}^k$ directions, each with fewer than $n$ lengths. So "
        "$k - 1$ moves have fewer than $({a}^k n)^(k-1) <= n^k$ sums, too few to reach all cells.",
        a=max(2, len(q.rule.letters)))),
    "displacement": ("Displacement", _displacement),
    "order": ("Order", _order),
    "comparison": ("Order", lambda q, _: because(
        "A piece with all the moves of another is nowhere slower. No distance is over its start's eccentricity, which "
        "lies between the radius and the diameter. If moves can be taken back, the diameter is at most twice any "
        "eccentricity.")),
    "connected": ("Order", "Moves can be taken back. So with a finite diameter there is one component, and distance "
                  "is a metric."),
    "one_cell": ("Order", "On a board of one cell, any distance is a metric."),
    "disconnected": ("Order", _disconnected),
    "premise": ("Premises", lambda q, moves, first: because("That holds in each dimension from {k} on.", k=first)),
    "room": ("Room", _room),
    "projection": ("Projection", lambda q, piece, axes: because(
        "On the first {j} ax(is|es), each move is one of {Y}, or stands still. So a path projects to a path that is no "
        "longer.", j=axes, Y=decode_piece(piece))),
    "blocks": ("Blocks", _blocks),
    "margins": ("Margins", _margins),
    "completed_finite": ("Built distances", "Completion changes only the distances that are infinite."),
    "completed_penalty": ("Built distances", "Each distance is the piece's own, or else $2^k$ for $k$ axes."),
    "completed_apart": ("Built distances", "Completion makes an infinite distance $2^k$, for $k$ axes."),
    "completed_bishops": ("Built distances", lambda q, axes: _bishops(q, axes) + because(
        "That is less than $2^k$. No move changes that parity, so all other cells are exactly $2^k$ apart.")),
    "completed_metric": ("Built distances", lambda q, reason: because(
        _COMPLETED_METRIC[reason] + _WAY_ROUND * (reason != "connected"))),
    "detour_above": ("Built distances", "By definition, the distance is at most a constant plus that of either piece."),
    "detour_below": ("Built distances", "Between distinct cells, the distance is a constant plus that of the better "
                     "piece, which is no faster than one with the moves of both."),
    "detour_metric": ("Built distances", lambda q, reason: because(_DETOUR_METRIC[reason])),
    "promotion": ("Built distances", "The pawn reaches the last rank in at most $max(n - 2, 1)$ moves, for the "
                  "side $n$. Then it needs no more than the diameter of any piece that it may become."),
    "promoted": ("Built distances", "A pawn on the last rank moves as any piece that it may become."),
    "advance": ("Built distances", "The pawn goes straight up its file, with a double step first if it may."),
}  # fmt: skip


def argument(name: str, question: Question, witness: list[Any]) -> tuple[str, Reason]:
    """How to cite the lemma, and why it holds."""
    if name == "closed_form":
        return f'the closed form "{witness[0]["lemma"]}"', closed_form(question.kind, witness[0])
    title, why = LEMMAS[name]
    return f'the lemma "{title}"', because(why) if isinstance(why, str) else why(question, *witness)
