"""The table of pieces: the one place where a name is given a meaning."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from chess_encodings.errors import BadInput, PastLimit
from chess_encodings.model.automata import MoveAutomaton, Rule, build_automaton, check_automaton
from chess_encodings.model.board import BOX, REGION, Cell, Sides, axes, kind_of

PAWN_AXIS = 1
MAX_MULTIPLES = 1000  # of a slide that is limited


@dataclass(frozen=True)
class Piece:
    """A name from the tables below, with its arguments: numbers, vectors or pieces."""

    name: str
    args: tuple["int | Cell | Piece", ...] = ()

    def __str__(self) -> str:
        parts = [str(argument).replace(",)", ")") for argument in self.args]
        if self.name == "|":
            return " | ".join(parts)
        return f"{self.name}({(', ' if self.name != 'slider' else '..').join(parts)})" if parts else self.name


@dataclass(frozen=True)
class Completed:
    """The distance of the one part, with 2^k for cells that it cannot reach."""

    parts: tuple[Piece, ...]


@dataclass(frozen=True)
class Detour:
    """Between distinct cells of a cube: n - 2 + D + the least distance of the parts.

    D is the greatest diameter on the n x n board among `returning(n)`.
    """

    parts: tuple[Piece, ...]

    def returning(self, side: int) -> tuple[Piece, ...]:
        return self.parts[:1] if side <= 3 else self.parts


@dataclass(frozen=True)
class Promoting:
    """A pawn walks up its file, two cells at once from rank 0 only, and goes on from the last rank as one part."""

    parts: tuple[Piece, ...]


Meaning = Rule | Completed | Detour | Promoting


def _counting(cap: int, allowed: Callable[[int], bool]) -> MoveAutomaton:
    """A slider that counts its moving axes, up to `cap`."""
    return build_automaton(0, (-1, 1), lambda count, m: min(cap, count + abs(m)), allowed, slides=True)


def _parity(also_one: bool) -> MoveAutomaton:
    """A slider on an even number of axes. State 3 stands for 3, 5, 7, ..."""
    accepted = (1, 2) if also_one else (2,)
    return build_automaton(
        0, (-1, 1), lambda s, m: 2 if s == 3 and m else s + abs(m), accepted.__contains__, slides=True
    )


def _patterned(
    letters: tuple[int, ...], allowed: Callable[[tuple[bool, ...], set[bool]], bool], slides: bool
) -> MoveAutomaton:
    """An automaton that depends on which of the first two axes move, and on whether some or all of the others do."""

    def advance(state: tuple[tuple[bool, ...], frozenset[bool]], m: int) -> tuple[tuple[bool, ...], frozenset[bool]]:
        first, rest = state
        return ((*first, m != 0), rest) if len(first) < 2 else (first, rest | {m != 0})

    start: tuple[tuple[bool, ...], frozenset[bool]] = ((), frozenset())
    return build_automaton(start, letters, advance, lambda state: allowed(state[0], set(state[1])), slides)


def _slider(allowed: Callable[[tuple[bool, ...], set[bool]], bool]) -> MoveAutomaton:
    return _patterned((-1, 1), allowed, slides=True)


def _pawn(allowed: Callable[[tuple[bool, ...], set[bool]], bool]) -> tuple[MoveAutomaton, ...]:
    return tuple(_patterned((step,), allowed, slides=False) for step in (1, 2))


def _leap(steps: tuple[int, ...], slides: bool = False) -> MoveAutomaton:
    """The state is the steps that are still to be spent."""
    check_automaton(len(steps := tuple(filter(None, steps))), 1)

    def advance(left: tuple[int, ...], m: int) -> tuple[int, ...] | None:
        if abs(m) not in left:
            return None if m else left
        spent = left.index(abs(m))
        return left[:spent] + left[spent + 1 :]

    return build_automaton(tuple(sorted(steps)), [*steps, *(-s for s in steps)], advance, lambda left: not left, slides)


def _euclidean(square: int) -> MoveAutomaton:
    letters = range(-math.isqrt(square), math.isqrt(square) + 1)
    return build_automaton(
        0, letters, lambda s, m: s + m * m if s + m * m <= square else None, square.__eq__, slides=False
    )


def _listed(vectors: Iterable[Cell], slides: bool) -> MoveAutomaton:
    """The state is what is left of the vectors that start with the letters read."""
    start = frozenset(vectors)

    def advance(rests: frozenset[Cell], m: int) -> frozenset[Cell] | None:
        return frozenset(rest[1:] for rest in rests if rest[:1] == (m,)) or None

    return build_automaton(start, set().union(*start), advance, lambda rests: () in rests, slides)


def _from_vectors(piece: Piece, vectors: list[Cell]) -> Rule:
    if len(set(map(len, vectors))) > 1:
        raise BadInput(f"the vectors of {piece.name}(...) have different lengths, so the piece has no one dimension")
    if not vectors or not all(map(any, vectors)):
        raise BadInput(f"{piece.name}(...) needs vectors, and the zero vector is no move")
    if not FROM_VECTORS[piece.name]:
        return Rule((_listed(vectors, slides=False),))
    longest = {vector: max(map(abs, vector)) for vector in vectors}
    return Rule(tuple(_listed((v for v in vectors if longest[v] == m), True) for m in sorted(set(longest.values()))))


def _limited(rule: Rule, most: int) -> Rule:
    """Each multiple of a slide becomes a leap of its own."""

    def scaled(automaton: MoveAutomaton, c: int) -> MoveAutomaton:
        steps = [m * c for m in automaton.letters if abs(m * c) <= most]
        return build_automaton(
            0, steps, lambda s, step: automaton.edges[s].get(step // c), automaton.accepting.__contains__, False
        )

    counts = [max(1, most // automaton.reach) if automaton.slides else 1 for automaton in rule.automata]
    if max(counts) > MAX_MULTIPLES:
        raise PastLimit(f"a slide can be limited to at most {MAX_MULTIPLES:,} multiples of its shortest move")
    return Rule(tuple(scaled(a, c + 1) for a, count in zip(rule.automata, counts, strict=True) for c in range(count)))


def _axes(low: int, high: int) -> MoveAutomaton:
    return _counting(high + 1, lambda count: low <= count <= high)


def _all_axes() -> MoveAutomaton:
    return _slider(lambda first, rest: False not in {*first, *rest})


def _any_axes(slides: bool) -> MoveAutomaton:
    return build_automaton(0, (-1, 1), lambda state, m: state, lambda state: True, slides)


NAMED: dict[str, Callable[[], tuple[MoveAutomaton, ...]]] = {
    "R~": lambda: (_axes(1, 1),),
    "R*": lambda: (_slider(lambda first, rest: False in {*first, *rest}),),
    "R": lambda: (_slider(lambda first, rest: False in first),),
    "B~": lambda: (_axes(2, 2),),
    "Beven": lambda: (_parity(also_one=False),),
    "BS": lambda: (_counting(2, lambda count: count == 2),),
    "Bbar": lambda: (_all_axes(),),
    "B": lambda: (_slider(lambda first, rest: first == (True, True)),),
    "Q~": lambda: (_axes(1, 2),),
    "Qeven": lambda: (_parity(also_one=True),),
    "Qbar": lambda: (_axes(1, 1), _all_axes()),
    "Q": lambda: (_any_axes(slides=True),),
    "K": lambda: (_any_axes(slides=False),),
    "N": lambda: (_leap((1, 2)),),
    "NE": lambda: (_euclidean(5),),
    "Pbar": lambda: _pawn(lambda first, rest: first == (False, True) and True not in rest),
    "P": lambda: _pawn(lambda first, rest: not any(first[:1])),
}
# Names whose readings agree in the plane only.
PLANAR = {"queen": ("Q~", "Qeven", "Qbar", "Q"), "bishop": ("B~", "Beven", "BS", "Bbar", "B")}
_LEAPS: dict[str, tuple[int, ...]] = {"wazir": (1,), "ferz": (1, 1), "dabbaba": (2,), "alfil": (2, 2)}
_LEAPS |= {"camel": (1, 3), "zebra": (2, 3), "giraffe": (1, 4), "antelope": (3, 4)}
FAIRIES = {name: Piece("leaper", steps) for name, steps in _LEAPS.items()}
FAIRIES |= {"nightrider": Piece("rider", (1, 2)), "amazon": Piece("|", (Piece("queen"), Piece("N")))}
FROM_VECTORS = {"moves": False, "slides": True}  # whether it slides
DETOURS = {"P~": Detour((Piece("Q~"), Piece("N")))}
FROM_NUMBERS: dict[str, Callable[[tuple[int, ...]], MoveAutomaton]] = {
    "leaper": _leap,
    "rider": lambda steps: _leap(steps, slides=True),
    "slider": lambda counts: _axes(counts[0], counts[-1]),
    "euclidean": lambda squares: _euclidean(squares[0]),
}
FROM_PIECES: dict[str, Callable[[tuple[Piece, ...]], Meaning]] = {
    "|": lambda parts: Rule(tuple(dict.fromkeys(automaton for part in parts for automaton in rule_of(part).automata))),
    "completed": Completed,
    "promoting": Promoting,
}


@lru_cache(maxsize=1024)
def meaning(piece: Piece) -> Meaning:
    """What a piece means. The caller has checked the number and the kinds of its arguments."""
    numbers = tuple(argument for argument in piece.args if isinstance(argument, int))
    parts = tuple(argument for argument in piece.args if isinstance(argument, Piece))
    rules = [rule_of(part) for part in parts]
    if numbers and (not max(numbers) or (piece.name == "slider" and not 0 < numbers[0] <= numbers[-1])):
        raise BadInput(f"{piece} has no move: it needs a number of at least 1, and a range must not be empty")
    if piece.name in FROM_NUMBERS:
        return Rule((FROM_NUMBERS[piece.name](numbers),))
    if piece.name in FROM_VECTORS:
        return _from_vectors(piece, [argument for argument in piece.args if isinstance(argument, tuple)])
    if piece.name == "limited":
        return _limited(rules[0], numbers[0])
    if len({dimension_of(part) for part in parts} - {None}) > 1:
        raise BadInput(f"the vectors of {piece} have different lengths, so it has no one dimension")
    if piece.name in FROM_PIECES:
        return FROM_PIECES[piece.name](parts)
    if piece.name in FAIRIES:
        return meaning(FAIRIES[piece.name])
    if piece.name in PLANAR:
        return meaning(Piece(PLANAR[piece.name][0]))
    return DETOURS.get(piece.name) or Rule(NAMED[piece.name]())


def rule_of(piece: Piece) -> Rule:
    rule = meaning(piece)
    if not isinstance(rule, Rule):
        raise BadInput(f"{piece} is a distance, and this needs a piece with moves")
    return rule


def dimension_of(piece: Piece) -> int | None:
    """The length of the vectors that it is given by. None for a piece whose rule is stated for every dimension."""
    found = (dimension_of(a) if isinstance(a, Piece) else len(a) for a in piece.args if not isinstance(a, int))
    return next(filter(None, found), None)


def rules_behind(piece: Piece) -> tuple[Rule, ...]:
    """Rules such that a board symmetry that keeps each of them keeps the piece's distances."""
    what = meaning(piece)
    if isinstance(what, Rule):
        return (what,)
    walker = [Piece("Pbar")] if isinstance(what, Promoting) else []
    return tuple(rule_of(part) for part in [*what.parts, *walker])


def check_pawn(board: Sides) -> None:
    if len(board) <= PAWN_AXIS:
        raise BadInput("a pawn needs at least two axes")
    if kind_of(board) == REGION or (ranks := axes(board)[PAWN_AXIS]).wraps or ranks.is_endless:
        raise BadInput(
            "a pawn needs a last rank and a clear way to it: no holes, and an axis 2 that ends and does not wrap"
        )


def check_board(piece: Piece, board: Sides) -> None:
    """Refuse a piece that has no one meaning on this board."""
    what = meaning(piece)
    if piece.name in PLANAR and len(board) != 2:
        readings = ", ".join(PLANAR[piece.name])
        raise BadInput(f"'{piece}' has several readings in dimension {len(board)}: write one of {readings}")
    if piece.name in FROM_VECTORS and dimension_of(piece) != len(board):
        raise BadInput(
            f"the piece's vectors have length {dimension_of(piece)}, but the board's dimension is {len(board)}"
        )
    if isinstance(what, Detour) and (len(set(board)) > 1 or kind_of(board) != BOX):
        raise BadInput(f"{piece} is defined on cubes only")
    if isinstance(what, Detour | Promoting):
        check_pawn(board)
    for argument in FAIRIES.get(piece.name, piece).args:
        if isinstance(argument, Piece):
            check_board(argument, board)
