"""Brute force from the definitions in the manual. It shares no code with the product.

A piece is its text, such as "N | leaper(1,3)". A board is a tuple of sides, or a Shape.
"""

import itertools
import math
import operator
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

INF = math.inf
LONGEST_STEP = 4  # of a direction of any piece that is tried on a wrapped board
SLIDERS = {  # from the set of moving axes, counted from 1, and the dimension
    "R~": lambda axes, k: len(axes) == 1,
    "R*": lambda axes, k: len(axes) < k,
    "R": lambda axes, k: len(axes) < k and not {1, 2} <= axes,
    "B~": lambda axes, k: len(axes) == 2,
    "Beven": lambda axes, k: len(axes) % 2 == 0,
    "BS": lambda axes, k: len(axes) >= 2,
    "Bbar": lambda axes, k: len(axes) == k,
    "B": lambda axes, k: {1, 2} <= axes,
    "Q~": lambda axes, k: len(axes) <= 2,
    "Qeven": lambda axes, k: len(axes) == 1 or len(axes) % 2 == 0,
    "Qbar": lambda axes, k: len(axes) in (1, k),
    "Q": lambda axes, k: True,
}
PLANAR = {"queen": "Q~", "bishop": "B~"}
TWO_WAY = [
    *SLIDERS,
    *["K", "N", "NE", "leaper(1)", "leaper(1,3)", "leaper(2,2)", "leaper(1,1,2)", "rider(1,2)", "rider(2)"],
    *["slider(3)", "slider(2..3)", "euclidean(2)", "N | Q~", "K | R~", "B | N", "B | R", "rider(1,2) | rider(2,4)"],
]
ONE_WAY = ["Pbar", "P", "P | N", "Pbar | B~", "Pbar | R~"]
RULED = TWO_WAY + ONE_WAY
OF_ANY_DISTANCE = [
    "distance",
    "eccentricity",
    "radius",
    "diameter",
    "mean_distance",
    "wiener",
    "pairs_at",
    "probability",
]
QUANTITIES = [
    *OF_ANY_DISTANCE,
    *["power", "min_power", "max_power", "mean_power", "orbits", "components", "domination", "independence"],
]
OVER_SETS = ["domination", "independence", "total_domination", "independent_domination", "connected_domination"]
OVER_SETS += ["clique_number", "peaceable", "chromatic_number"]


FAIRIES = {"wazir": "1", "ferz": "1,1", "dabbaba": "2", "alfil": "2,2", "camel": "1,3", "zebra": "2,3"}
FAIRIES |= {"giraffe": "1,4", "antelope": "3,4"}
FAIRIES = {name: f"leaper({steps})" for name, steps in FAIRIES.items()} | {"nightrider": "rider(1,2)"}
FAIRIES["amazon"] = "Q~ | N"


@dataclass(frozen=True)
class Shape:
    """A box of which the axes in `wraps` (from 0) wrap; or else just the cells in `members`."""

    sides: tuple
    wraps: frozenset = frozenset()
    members: frozenset = frozenset()

    def __len__(self):
        return len(self.sides)

    def __getitem__(self, axis):
        return self.sides[axis]


def wraps(board):
    return getattr(board, "wraps", ())


def size(board):
    return len(cells(board))


def cells(board):
    return sorted(getattr(board, "members", ())) or list(itertools.product(*map(range, board)))


@cache
def is_move(piece, vector):
    if "|" in piece:
        return any(is_move(part.strip(), vector) for part in piece.split("|"))
    if piece in FAIRIES:
        return is_move(FAIRIES[piece], vector)
    if piece.startswith("limited("):
        inner, _, most = piece[8:-1].rpartition(", ")
        return max(map(abs, vector)) <= int(most) and is_move(inner, vector)
    if piece.startswith(("moves(", "slides(")):
        listed = [[int(x) for x in part.split(",")] for part in re.findall(r"\(([-\d, ]+)\)", piece)]
        multiples = range(1, 2 if piece.startswith("moves") else 1 + max(map(abs, vector)))
        return any(list(vector) == [c * x for x in steps] for steps in listed for c in multiples)
    axes = {axis for axis, step in enumerate(vector, 1) if step}
    sizes = sorted(abs(step) for step in vector if step)
    name, numbers = piece.partition("(")[0], sorted(filter(None, map(int, re.findall(r"\d+", piece))))
    name = PLANAR.get(name, name)
    if not sizes:
        return False
    if name in SLIDERS:
        return sizes[0] == sizes[-1] and SLIDERS[name](axes, len(vector))
    if name in ("P", "Pbar"):
        return set(vector) - {0} in ({1}, {2}) and (1 not in axes if name == "P" else axes == {2})
    return {
        "K": lambda: sizes[-1] == 1,
        "N": lambda: sizes == [1, 2],
        "NE": lambda: sum(s * s for s in sizes) == 5,
        "euclidean": lambda: sum(s * s for s in sizes) == numbers[0],
        "leaper": lambda: sizes == numbers,
        "rider": lambda: any(sizes == [c * s for s in numbers] for c in range(1, sizes[-1] + 1)),
        "slider": lambda: sizes[0] == sizes[-1] and numbers[0] <= len(sizes) <= numbers[-1],
    }[name]()


def joins(piece, x, y):
    return is_move(piece, tuple(b - a for a, b in zip(x, y, strict=True)))


@lru_cache(maxsize=2000)
def graph(piece, board):
    everywhere = cells(board)
    if not wraps(board):
        return {x: [y for y in everywhere if joins(piece, x, y)] for x in everywhere}
    # Each residue that a move makes is made by one whose steps are no longer than this.
    far = LONGEST_STEP * max(math.lcm(*(board[axis] for axis in wraps(board))), *board)
    directions = itertools.product(range(-LONGEST_STEP, LONGEST_STEP + 1), repeat=len(board))
    vectors = {tuple(c * x for x in d) for d in directions for c in range(1, far // max(1, *map(abs, d)) + 1)}

    def reduced(vector):
        return tuple(x % board[axis] if axis in wraps(board) else x for axis, x in enumerate(vector))

    moves = {reduced(vector) for vector in vectors if is_move(piece, vector)}
    return {x: [y for y in everywhere if y != x and reduced(map(operator.sub, y, x)) in moves] for x in everywhere}


@lru_cache(maxsize=20000)
def distances(piece, board, source):
    """A dict from every cell to its distance from the source."""
    n, k, everywhere = board[0], len(board), cells(board)
    if piece.startswith("completed("):
        return {y: 2**k if d == INF else d for y, d in distances(piece[10:-1], board, source).items()}
    if piece == "P~":
        back = max(diameter(part, (n, n)) for part in (["Q~"] if n <= 3 else ["Q~", "N"]))
        queen, knight = distances("Q~", board, source), distances("N", board, source)
        return {y: 0 if y == source else n - 2 + back + min(queen[y], knight[y]) for y in everywhere}
    if piece.startswith("promoting("):
        walked = {}
        for rank in range(source[1], board[1]):
            top = (source[0], rank, *source[2:])
            walked[top] = rank - source[1] - (source[1] == 0 and rank >= 2)
        onward = [distances(part, board, top) for part in piece[10:-1].split(", ")]
        return {y: min(walked.get(y, INF), *(walked[top] + part[y] for part in onward)) for y in everywhere}
    found, queue = {source: 0}, [source]
    for x in queue:
        for y in graph(piece, board)[x]:
            if y not in found:
                found[y] = found[x] + 1
                queue.append(y)
    return {y: found.get(y, INF) for y in everywhere}


def distance(piece, board, x, y):
    return distances(piece, board, x)[y]


def eccentricity(piece, board, x):
    return max(distances(piece, board, x).values())


def radius(piece, board):
    return min(eccentricity(piece, board, x) for x in cells(board))


def diameter(piece, board):
    return max(eccentricity(piece, board, x) for x in cells(board))


def _all_distances(piece, board):
    return [d for x in cells(board) for d in distances(piece, board, x).values()]


def _ratio(total, count):
    return INF if total == INF else Fraction(total, count)


def mean_distance(piece, board):
    return _ratio(sum(_all_distances(piece, board)), size(board) ** 2)


def wiener(piece, board):
    return _ratio(sum(_all_distances(piece, board)), 2)


def pairs_at(piece, board, t):
    return _all_distances(piece, board).count(t)


def probability(piece, board, low, high):
    return Fraction(sum(low <= d <= high for d in _all_distances(piece, board)), size(board) ** 2)


def reach(piece, board, x, t):
    return frozenset(y for y, d in distances(piece, board, x).items() if d <= t)


def power(piece, board, x):
    return len(graph(piece, board)[x])


def min_power(piece, board):
    return min(map(len, graph(piece, board).values()))


def max_power(piece, board):
    return max(map(len, graph(piece, board).values()))


def mean_power(piece, board):
    return Fraction(sum(map(len, graph(piece, board).values())), size(board))


def components(piece, board):
    return len({reach(piece, board, x, size(board)) for x in cells(board)})


@cache
def orbits(piece, board):
    edges = graph(piece, board)
    kept = [g for g in symmetries(board) if all(g[y] in edges[g[x]] for x in edges for y in edges[x])]
    return len({min(g[x] for g in kept) for x in edges})


@cache
def metric(piece, board):
    d = {x: distances(piece, board, x) for x in cells(board)}
    pairs = all(d[x][y] == d[y][x] < INF and (d[x][y] == 0) == (x == y) for x in d for y in d)
    return pairs and all(d[x][z] <= d[x][y] + d[y][z] for x in d for y in d for z in d)


def intercepts(piece, board, x, pawn):
    return any(distance(piece, board, x, (pawn[0], pawn[1] + t, *pawn[2:])) <= t for t in range(board[1] - pawn[1]))


def _attacked(board, king, pawn):
    files = {(pawn[0] + step) % board[0] if wraps(board) else pawn[0] + step for step in (-1, 1)}
    return king[0] in files and king[1] == pawn[1] + 1


def is_legal_position(board, king, pawn, king_first):
    return king != pawn and 0 < pawn[1] < board[1] - 1 and (king_first or not _attacked(board, king, pawn))


@cache
def catches(piece, board, king, pawn, king_first):
    file, rank = pawn
    if not king_first:
        ahead = [(file, rank + step) for step in ((1, 2) if rank == 1 else (1,)) if rank + step < board[1]]
        pushes = list(itertools.takewhile(lambda cell: cell != king, ahead))
        return all(catches(piece, board, king, cell, True) for cell in pushes or [pawn])
    moves = graph(piece, board)[king]
    safe = (cell for cell in moves if rank < board[1] - 1 and not _attacked(board, cell, pawn))
    return pawn in moves or any(catches(piece, board, cell, pawn, False) for cell in safe)


def _subsets(board):
    everywhere = cells(board)
    return (chosen for size in range(len(everywhere) + 1) for chosen in itertools.combinations(everywhere, size))


@cache
def domination(piece, board):
    edges = graph(piece, board)
    return next(len(c) for c in _subsets(board) if len({*c, *(y for x in c for y in edges[x])}) == len(edges))


@cache
def independence(piece, board):
    edges = graph(piece, board)
    return max(len(c) for c in _subsets(board) if not any(y in c for x in c for y in edges[x]))


def attackers(piece, board, chosen, x):
    return sum(x in graph(piece, board)[y] for y in chosen)


def independent(piece, board, chosen):
    return not any(attackers(piece, board, chosen, x) for x in chosen)


def dominates(piece, board, chosen):
    return all(x in chosen or attackers(piece, board, chosen, x) for x in cells(board))


def connected(piece, board, chosen):
    edges, linked = graph(piece, board), sorted(chosen)[:1]
    for x in linked:
        linked += [y for y in chosen if y not in linked and (y in edges[x] or x in edges[y])]
    return 0 < len(linked) == len(chosen)


def _fewest(board, test):
    return next((len(chosen) for chosen in _subsets(board) if test(chosen)), INF)


def total_domination(piece, board):
    return _fewest(board, lambda chosen: all(attackers(piece, board, chosen, x) for x in cells(board)))


def independent_domination(piece, board):
    return _fewest(board, lambda chosen: independent(piece, board, chosen) and dominates(piece, board, chosen))


def connected_domination(piece, board):
    return _fewest(board, lambda chosen: dominates(piece, board, chosen) and connected(piece, board, chosen))


def clique_number(piece, board):
    edges = graph(piece, board)
    return max(len(c) for c in _subsets(board) if all(y in edges[x] for x, y in itertools.permutations(c, 2)))


def peaceable(piece, board):
    edges = graph(piece, board)
    safe = (
        (c, [y for y in edges if all(x != y and y not in edges[x] and x not in edges[y] for x in c)])
        for c in _subsets(board)
    )
    return max(min(map(len, armies)) for armies in safe)


def chromatic_number(piece, board):
    def can_colour(left, classes, most):
        if not left:
            return True
        options = [
            [*classes[:at], (*c, left[0]), *classes[at + 1 :]]
            for at, c in enumerate(classes)
            if independent(piece, board, (*c, left[0]))
        ]
        return any(
            can_colour(left[1:], option, most) for option in options + [[*classes, left[:1]]] * (len(classes) < most)
        )

    return next(most for most in itertools.count(1) if can_colour(tuple(cells(board)), [], most))


def _tour_ends(piece, board):
    """The first and last cells of all Hamiltonian paths."""
    edges = graph(piece, board)
    paths = {(x, x, frozenset([x])) for x in edges}
    for _ in range(len(edges) - 1):
        paths = {(x, z, seen | {z}) for x, y, seen in paths for z in edges[y] if z not in seen}
    return [(x, y) for x, y, _ in paths]


@cache
def open_tour(piece, board):
    return bool(_tour_ends(piece, board))


@cache
def closed_tour(piece, board):
    return size(board) >= 3 and any(x in graph(piece, board)[y] for x, y in _tour_ends(piece, board))


def count_placements(piece, board, pieces):
    return sum(independent(piece, board, chosen) for chosen in itertools.combinations(cells(board), pieces))


def walks(piece, board, starts, moves, may_repeat=True):
    found = [(x,) for x in starts]
    for _ in range(moves):
        found = [(*way, y) for way in found for y in graph(piece, board)[way[-1]] if may_repeat or y not in way]
    return found


def routes(name, piece, board, *rest):
    """All that the count of this name counts. A cycle starts at its least cell."""
    if name in ("count_open_tours", "count_closed_tours"):
        is_closed = "closed" in name
        return routes("count_cycles" if is_closed else "count_paths", piece, board, size(board) - 1 + is_closed)
    if name == "count_paths":
        return walks(piece, board, cells(board), rest[0], False)
    if name == "count_cycles":
        ways = routes("count_paths", piece, board, rest[0] - 1) if rest[0] >= 3 else []
        return [way for way in ways if way[0] == min(way) and way[0] in graph(piece, board)[way[-1]]]
    if name == "count_shortest_paths":
        moves = distance(piece, board, *rest)
        return [] if moves == INF else routes("count_walks", piece, board, *rest, moves)
    return [way for way in walks(piece, board, rest[:1], rest[-1]) if len(rest) == 2 or way[-1] == rest[1]]


@cache
def symmetries(board):
    """Each reflection, swap of axes and shift that keeps the board, as a dict on its cells."""
    everywhere, found = cells(board), []
    lows, highs = (list(map(end, zip(*everywhere, strict=True))) for end in (min, max))
    shapes = [(highs[axis] - lows[axis] + 1, axis in wraps(board)) for axis in range(len(board))]
    for order in itertools.permutations(range(len(board))):
        for flips in itertools.product((False, True), repeat=len(board)):
            for shift in itertools.product(*(range(side if wrapped else 1) for side, wrapped in shapes)):
                parts = list(zip(order, flips, shift, lows, shapes, strict=True))
                image = {
                    x: tuple(
                        low + ((highs[a] - x[a] if f else x[a] - lows[a]) + s) % n for a, f, s, low, (n, _) in parts
                    )
                    for x in everywhere
                }
                if [shapes[axis] for axis in order] == shapes and set(image.values()) == set(everywhere):
                    found.append(image)
    return found


def orbit_of(board, sets):
    return frozenset(tuple(frozenset(map(g.get, members)) for members in sets) for g in symmetries(board))


def board_text(board):
    """The board as the argument of a quantity."""
    return f"{board[0]}, 1" if len(board) == 1 else "x".join(map(str, board))


def cell_text(cell):
    return f"cell({cell[0]})" if len(cell) == 1 else str(cell)


def random_board(rng, most_cells=100, dimensions=(1, 2, 2, 2, 3, 3, 4)):
    while True:
        k = rng.choice(dimensions)
        board = (rng.randint(1, 8),) * k if rng.random() < 0.5 else tuple(rng.randint(1, 7) for _ in range(k))
        if math.prod(board) <= most_cells:
            return board


def random_cell(rng, board):
    return tuple(rng.randrange(side) for side in board)
