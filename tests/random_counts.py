"""Random counts of sets, placements, walks, paths and tours, with their values by brute force."""

import random
from collections import Counter

import oracle
import random_boards
import random_sets
from oracle import cell_text

# How many cells and whether a number follow the board, and the most cells that it has.
ROUTES = {
    "count_walks": (1, True, 20),
    "count_walks_to": (2, True, 20),
    "count_shortest_paths": (2, False, 16),
    "count_paths": (0, True, 12),
    "count_cycles": (0, True, 12),
    "count_open_tours": (0, False, 8),
    "count_closed_tours": (0, False, 8),
}


def routes(rng):
    """The expression, the oracle's board, and the routes."""
    name = rng.choice(list(ROUTES))
    cell_count, has_number, most_cells = ROUTES[name]
    board, written = random_boards.random_board(rng, most_cells)
    piece = rng.choice([random_boards.random_piece(rng, len(board)), rng.choice(["K", "R~", "wazir", "N | wazir"])])
    cells = [rng.choice(oracle.cells(board)) for _ in range(cell_count)]
    numbers = [rng.randint(0, 3 if cell_count else 5)] * has_number
    arguments = ", ".join([piece, written, *map(cell_text, cells), *map(str, numbers)])
    return f"{name.removesuffix('_to')}({arguments})", board, oracle.routes(name, piece, board, *cells, *numbers)


def placements(rng):
    board, written = random_boards.random_board(rng, 20)
    piece, pieces = random_boards.random_piece(rng, len(board)), rng.randint(0, 4)
    return f"count_placements({piece}, {written}, {pieces})", oracle.count_placements(piece, board, pieces)


def sets(rng):
    names = "A" if rng.random() < 0.8 else "AD"
    maker = random_sets.Maker(rng, rng.choice([6, 8, 9]) if names == "A" else 4)
    written, meaning = maker.query(rng.choice(["count", "count", "orbits", "orbits", "sum"]), names, rng.randint(0, 2))
    return written, meaning({})


def on_the_lattice(rng):
    piece = f"moves({random_boards.vectors(rng, 2)})"
    steps = [(a, b) for a in range(-3, 4) for b in range(-3, 4) if oracle.is_move(piece, (a, b))]
    written, low = rng.choice([("lattice(2)", -oracle.INF), ("box(inf, inf)", 0)])
    level, moves, target = Counter([(1, 0)]), rng.randint(0, 4), (rng.randint(0, 3), rng.randint(0, 3))
    for _ in range(moves):
        level = Counter((x + a, y + b) for x, y in level.elements() for a, b in steps if min(x + a, y + b) >= low)
    if rng.random() < 0.5:
        return f"count_walks({piece}, {written}, (1, 0), {moves})", level.total()
    return f"count_walks({piece}, {written}, (1, 0), {target}, {moves})", level[target]


def expression(seed):
    """A count, and its value."""
    rng = random.Random(seed)
    if (roll := rng.random()) < 0.4:
        written, _, found = routes(rng)
        return written, len(found)
    return (placements if roll < 0.55 else on_the_lattice if roll < 0.6 else sets)(rng)


def sample(seed):
    return random_sets.compared(random.Random(seed), *expression(seed))
