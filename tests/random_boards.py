"""Random statements about pieces given by vectors, and about wrapped, holed and endless boards, with their truth."""

import itertools
import math
import random

import oracle
from oracle import INF, Shape, cell_text

ROOM = 40  # past the cells, of the part of an endless board that the oracle searches
BY_CELLS = {"distance": 2, "eccentricity": 1, "power": 1, "intercepts": 2}
PREDICATES = ["metric", "open_tour", "closed_tour", "intercepts"]
EXHAUSTIVE = ("domination", "independence", "open_tour", "closed_tour")


def vectors(rng, k):
    """Often closed under some symmetry, which need not be a swap or a reflection."""
    found = {tuple(rng.choice([0, 0, 1, -1, 1, -1, 2, -2, 3]) for _ in range(k)) for _ in range(rng.randint(1, 4))}
    found = found - {(0,) * k} or {(1,) * k}
    maps = [
        lambda v: tuple(-x for x in v),
        lambda v: (*v[1:], -v[0]),
        lambda v: (*v[1:], v[0]),
        lambda v: (-v[0], *v[1:]),
        lambda v: tuple(-x for x in reversed(v)),
    ]
    for mapping in rng.sample(maps, rng.choice([0, 1, 1, 2])):
        for _ in range(2 * k):
            found |= set(map(mapping, found))
    return ", ".join(f"({', '.join(map(str, vector))})" for vector in sorted(found))


def random_piece(rng, k, is_part=False):
    roll = rng.random()
    if roll < 0.55:
        return f"{'moves' if roll < 0.35 else 'slides'}({vectors(rng, k)})"
    if roll < 0.65:
        return rng.choice(
            [*(name for name in oracle.FAIRIES if k == 2 or name != "amazon"), "leaper(0,1)", "rider(0,2)"]
        )
    if roll < 0.72 and not is_part:
        return f"{random_piece(rng, k, True)} | {random_piece(rng, k, True)}"
    if roll < 0.8 and "|" not in (inner := random_piece(rng, k, True)):
        return f"limited({inner}, {rng.randint(1, 3)})"
    return rng.choice(oracle.RULED)


def box_text(sides):
    return f"box({', '.join(map(str, sides))})"


def wrapped_text(sides, axes):
    if len(axes) == len(sides):
        return f"torus({box_text(sides)})"
    return f"wrap({box_text(sides)}, {', '.join(str(axis + 1) for axis in sorted(axes))})" if axes else box_text(sides)


def random_board(rng, most_cells):
    """The oracle's board, and its text."""
    sides, roll = oracle.random_board(rng, most_cells, (1, 2, 2, 2, 2, 3)), rng.random()
    if roll < 0.2:
        return sides, box_text(sides)
    if roll < 0.6:
        axes = frozenset(rng.sample(range(len(sides)), rng.randint(1, len(sides))))
        return Shape(sides, axes), wrapped_text(sides, axes)
    everywhere = oracle.cells(sides)
    if roll < 0.75 and len(everywhere) > 1:
        holes = set(rng.sample(everywhere, rng.randint(1, len(everywhere) // 2)))
        if roll < 0.68 and len(everywhere) > 2 * len(holes):
            holes |= {tuple(n - 1 - x for x, n in zip(cell, sides, strict=True)) for cell in holes}
        members = frozenset(everywhere) - holes
        return Shape(sides, members=members), f"{box_text(sides)} minus {{{', '.join(map(cell_text, holes))}}}"
    if roll < 0.85:
        total = " + ".join(f"z[{axis + 1}]" for axis in range(len(sides)))
        words, test = rng.choice([("mod 2 = 0", lambda s: s % 2 == 0), (f"< {sides[0]}", lambda s: s < sides[0])])
        members = frozenset(cell for cell in everywhere if test(sum(cell)))
        return Shape(sides, members=members), f"{{z in {box_text(sides)} : ({total}) {words}}}"
    scale, shift = rng.choice([1, 1, 1, 6]), rng.randint(-3, 1)
    chosen = rng.sample(everywhere, rng.randint(1, len(everywhere)))
    members = frozenset(tuple(scale * x + shift for x in cell) for cell in chosen)
    return Shape(sides, members=members), f"{{{', '.join(map(cell_text, members))}}}"


def has_ranks(board):
    return len(board) > 1 and 1 not in oracle.wraps(board) and not getattr(board, "members", ())


def is_reversible(piece, board):
    spans = [range(-oracle.LONGEST_STEP, oracle.LONGEST_STEP + 1)] * len(board)
    is_torus = len(oracle.wraps(board)) == len(board)
    is_judged = "P" not in piece  # a pawn counts as one-way even where its moves add nothing
    back = (oracle.is_move(piece, tuple(-x for x in v)) for v in itertools.product(*spans) if oracle.is_move(piece, v))
    return is_torus or (is_judged and all(back))


def finite_term(rng):
    """A form with a gap for the piece and one for the board, what fills them, and its value."""
    name = rng.choice([*oracle.QUANTITIES, *PREDICATES, "distance", "radius", "diameter", "reach", "legal", "catches"])
    board, written = random_board(rng, 11 if name in EXHAUSTIVE else 36)
    piece, everywhere = random_piece(rng, len(board)), oracle.cells(board)
    if name in ("intercepts", "catches") and not has_ranks(board):
        name = "distance"
    if name == "components" and not is_reversible(piece, board):
        name = "orbits"
    if name in (*oracle.OF_ANY_DISTANCE, "metric", "reach") and rng.random() < 0.15:
        is_pawn = has_ranks(board) and "," not in piece and rng.random() < 0.5
        piece = f"promoting({piece})" if is_pawn else f"completed({piece})"
    x, y = rng.choice(everywhere), rng.choice(everywhere)
    if name == "catches" and len(board) == 2 and oracle.is_legal_position(board, x, y, first := rng.random() < 0.5):
        form = f"catches({{1}}, {cell_text(x)}, {cell_text(y)}, {'king' if first else 'pawn'})"
        return form, piece, written, oracle.catches("K", board, x, y, first)
    if name in ("legal", "catches"):
        return (
            f"legal({{}}, {{}}, [{cell_text(x)}, {cell_text(y)}])",
            piece,
            written,
            y in oracle.graph(piece, board)[x],
        )
    if name == "reach":
        t = rng.randint(0, 3)
        return f"size(reach({{}}, {{}}, {cell_text(x)}, {t}))", piece, written, len(oracle.reach(piece, board, x, t))
    cells = (x, y)[: BY_CELLS.get(name, 0)]
    numbers = sorted(rng.randint(0, 3) for _ in range({"pairs_at": 1, "probability": 2}.get(name, 0)))
    arguments = "".join(f", {argument}" for argument in (*map(cell_text, cells), *numbers))
    return f"{name}({{}}, {{}}{arguments})", piece, written, getattr(oracle, name)(piece, board, *cells, *numbers)


def searched(piece, spans, wraps, source):
    """The distances in a box with these ranges of coordinates, level by level."""
    directions = itertools.product(range(-oracle.LONGEST_STEP, oracle.LONGEST_STEP + 1), repeat=len(spans))
    multiples = {tuple(c * x for x in d) for d in directions for c in range(1, max(map(len, spans)))}
    moves = [vector for vector in multiples if oracle.is_move(piece, vector)]
    seen, level = {source}, {source}
    while level:
        yield level
        landings = ([a + b for a, b in zip(cell, move, strict=True)] for cell in level for move in moves)
        reduced = (tuple(x % len(spans[i]) if i in wraps else x for i, x in enumerate(cell)) for cell in landings)
        level = {cell for cell in reduced if all(x in span for x, span in zip(cell, spans, strict=True))} - seen
        seen |= level


def endless_term(rng):
    """The oracle searches a large finite part, so it would miss a way that needs more room."""
    sides = rng.choice([(None,), (INF,), (None, None), (None, None), (INF, INF), (rng.randint(1, 5), INF), (INF, 3)])
    wraps = {axis for axis, side in enumerate(sides) if side not in (None, INF) and rng.random() < 0.3}
    written = f"lattice({len(sides)})" if None in sides else wrapped_text(sides, wraps)
    piece = random_piece(rng, len(sides))
    slides = any(oracle.is_move(piece, v) for v in itertools.product(range(-60, 61, 60), repeat=len(sides))) or any(
        word in piece for word in ("slides", "rider")
    )
    room = ROOM // 2 if slides and not {*sides} - {None, INF} and len(sides) > 1 else ROOM
    spans = [range(-room, room) if side is None else range(room if side == INF else side) for side in sides]
    x, y = (tuple(rng.randint(max(span[0], -2), min(span[-1], 4)) for span in spans) for _ in range(2))
    levels = searched(piece, spans, wraps, x)
    if not slides and rng.random() < 0.3:
        t = rng.randint(0, 4)
        count = sum(map(len, itertools.islice(levels, t + 1)))
        form = f"(power({{}}, {{}}, {cell_text(x)}) + 1)" if t == 1 else f"size(reach({{}}, {{}}, {cell_text(x)}, {t}))"
        return form, piece, written, count
    distance = next((t for t, level in enumerate(levels) if y in level), INF)
    return f"distance({{}}, {{}}, {cell_text(x)}, {cell_text(y)})", piece, written, distance


def sample(seed):
    """A statement, its truth, and False: it is never bad input."""
    rng = random.Random(seed)
    form, piece, board, value = endless_term(rng) if rng.random() < 0.12 else finite_term(rng)
    before, after = rng.choice(
        [
            *[("", "")] * 3,
            (f"let own = {piece}; let W = {board}; ", ""),
            (f"let f(X, where_to) = {form.format('X', 'where_to')}; ", ""),
            ("", f" for X in {{{piece}}}"),
        ]
    )
    term = form.format("X" if after else piece, board)
    if before:
        term = form.format("own", "W") if before.startswith("let own") else f"f({piece}, {board})"
    if isinstance(value, bool):
        return f"{before}{term}{after}", value, False
    near = value + rng.choice([-1, 0, 0, 1]) if value < INF else rng.choice([INF, INF, 2])
    relation, truth = rng.choice([("=", value == near), ("<=", value <= near), (">=", value >= near)])
    return f"{before}{term} {relation} {'inf' if math.isinf(near) else near}{after}", truth, False
