"""Every number that tunes the search, by subject: its name, default, meaning and range.

An option changes how soon a proof is found, or whether it is, but never what verifies: the kernel imports none of this.
Options named `seconds...` make up the tactics' estimates of their running time. Which tactic is preferred is a separate
matter, stated in `order`. Limits of the kernel, of a format or of a solver are not tuning, and stay with their code.

To add an option, declare it in its group with `whole` (at least 1, unless a range is given) or `real` (at least 0), and
read it as `tuning.Group.name` where it is used.
"""

from prover.search.tuning.option import Group, real, whole
from prover.search.tuning.option import override as override

# The portfolio


class Planner(Group):
    named_distances = whole(16, "the latest of a statement's distances, which are tried as a diameter's far pair")
    least_slice = real(2.0, "the shortest time slice of a tactic, in seconds", 1e-3)
    slice_factor = real(4, "a slice is this many times the tactic's priority, or its last run if longer", 1.1)
    patience_share = real(0.1, "the share of the time limit after which a hard part of a statement is put off", 1e-3, 1)
    most_put_off = whole(2, "parts of one statement that are put off")


class Quantifiers(Group):
    wide_range = whole(200_000, "past so many cases, an argument is tried before they are checked one by one")
    first_cases = whole(8, "cases of each variable in the first look for a deciding case")
    first_look = real(1.5, "seconds for that look")
    long_look = real(60.0, "seconds for the look after the arguments, if the user set no time limit")
    inner_look = real(2.0, "seconds for that look at a range inside another")
    most_cases = whole(2**20, "cases that a look goes through")
    most_undecided = whole(64, "undecided cases that end the looking")
    nested_cases = whole(1024, "up to so many cases, looking goes on regardless while it meets new inner ranges")
    pace_after = real(1.0, "seconds after which the pace of a finite range is judged")
    pace_share = real(0.25, "or after this share of the time that is left, if that is sooner", 1e-3, 1)
    argument_share = real(0.5, "the share of a slow range's expected time that its argument gets", 1e-3, 1)
    slow_range = real(30.0, "a finite range that is expected to take more seconds gets an argument")


class Checkpoints(Group):
    pause = real(1.0, "seconds of work after which the finished steps are stored; a batch stores no less")
    pause_factor = real(5, "or so many times what the last storing took, if that is longer")


class Examples(Group):
    """Counterexamples and witnesses, which are sought once the verdict is known."""

    most_quantities = whole(6, "quantities that are shown with a counterexample")
    earlier_cases = real(20.0, "seconds to make sure that a counterexample is the first")
    exact_values = real(2.0, "seconds to find the values of its quantities")
    path_coordinates = whole(100_000, "a path with more coordinates is given as moves, not as cells")
    extra_sweep = real(0.5, "seconds for a sweep that only a witness needs")
    most_landmarks = whole(50, "sources of one step that are searched for a far pair or a centre")


class Solvers(Group):
    seconds_sat = real(0.15, "to start CaDiCaL in a worker")
    seconds_cpsat = real(0.7, "to start CP-SAT in a worker")
    seconds_lp = real(0.2, "to start GLOP in a worker")
    seconds_per_gate = real(1e-5, "of a layers formula, to build and to solve")


def start_seconds(engine: str) -> float:
    return {"sat": Solvers.seconds_sat, "cpsat": Solvers.seconds_cpsat, "lp": Solvers.seconds_lp}[engine]


# Distances


class Sweeps(Group):
    seconds_per_word = real(1.2e-9, "for one operation on a machine word of a set of cells", 1e-15)
    solver_levels = whole(8, "levels that a breadth-first search by a solver is expected to have")
    components = whole(2, "sweeps that counting components, or checking the metric axioms, is expected to take")
    worth_sharing = real(2.0, "sweeps that take more seconds in all are shared among the cores")
    worth_threads = real(0.005, "the same for compiled sweeps, which start no process")
    compiled_gain = real(10, "how many times faster a compiled sweep is", 1)
    most_cores = whole(64, "cores that share them")
    small_board = whole(300_000, "cells of a board that is swept in about a second")
    small_slider_board = whole(5_000, "the same for a slider's radius or diameter, which need a sweep per orbit")


class Landmarks(Group):
    few_searches = whole(8, "sweeps that usually settle a leaper; after so many, they are made in batches")
    far_tries = whole(2, "fruitless sweeps from far cells, for a radius, before that is given up", 0)
    few_orbits = whole(50, "with no more orbits than this, the centre bound is not worth a try", 0)


class Definitions(Group):
    seconds_per_count = real(1e-5, "to count moves, for each cell, axis and run of step lengths")
    most_pawn_steps = whole(10**6, "steps of a pawn at which an interception is tried")


class Blocks(Group):
    seconds_axiswise = real(5e-4, "to compare a piece with the rook and the king")
    seconds_per_axis = real(2e-5, "for that, or to partition the axes")
    seconds_alike = real(0.5, "to solve the blocks, if most are the same")
    seconds_varied = real(10, "to solve the blocks, if few are the same")
    axes_per_kind = whole(3, "with fewer axes than this for each distinct one, few blocks are the same")
    most_axes = whole(8, "axes of one block")
    most_blocks = whole(200, "distinct blocks of one partition, each of which is a goal")
    pigeonhole_cells = whole(3_000, "cells of a block whose far pairs are listed")
    wide_cells = whole(40_000, "cells of a wide block")
    wide_axes = whole(3, "fewest axes of a wide block")
    wide_moves = whole(5, "for a bound of fewer moves, a cover does better than wide blocks")


class Margins(Group):
    seconds = real(0.05, "to find the moves across the margins and to solve the core")
    seconds_per_axis_pair = real(1e-4, "for the same")
    most_axes = whole(300, "axes of a board that is cut")
    least_gap = whole(6, "a board is cut only if some gap is this many longest steps wide")
    most_cores = whole(200, "sizes of the core that are tried")
    caution = whole(4, "a move is repeated for at most 1/this of what is left, so that the axes stay in step")


class Potentials(Group):
    seconds = real(2e-3, "to bound one distance")
    seconds_per_edge = real(2e-5, "for each edge of the automata on each of the first axes")
    first_axes = whole(300, "axes after which the totals over the automata seldom change")
    seconds_per_slider_axis = real(4e-5, "for each axis, for a slider")
    seconds_per_leaper_axis = real(6e-6, "for each axis, for a leaper, whose runs of like axes are often skipped")
    far_distances = whole(3, "distances that are expected to be tried for an eccentricity, radius or diameter")
    widest_axes = whole(4, "slopes are tried on the 1, 2, ... and up to so many axes with the widest gaps", 0)
    largest_modulus = whole(12, "of the periodic part of a potential", 2, 1000)
    singled_axes = whole(8, "axes with a coefficient of their own in an invariant; the others share")
    sample = whole(12, "of the axes that share a coefficient, a multiple of this many is left out of the search")


class Flows(Group):
    seconds_per_edge = real(3e-4, "for each variable of a program, by CP-SAT")
    seconds_binary = real(1, "to solve a program in binary, by SAT")
    seconds_per_binary_edge = real(1e-3, "for each of its variables")
    small_board = whole(1000, "on no more cells, the layers formulas are exact and quick", 0)
    widest_gap = whole(10**6, "wider gaps are scaled down, as CP-SAT's relaxation is in floating point", 1000, 2**40)
    gain = whole(2520, "of one move; with many divisors, the best potentials are usually whole", 1, 10**6)
    effort = real(5.0, "CP-SAT's deterministic seconds for one program")
    effort_axes = whole(300, "axes at which that effort has doubled; it grows with their square")
    presolve_axes = whole(20, "on more axes, presolve costs more than it saves", 0)
    seeds = whole(3, "solutions that are tried for each number of moves")
    path_lengths = whole(3, "numbers of moves that are tried, from the least that the program allows")
    spare_moves = whole(4, "beyond the lower bound, for SAT; a path that wastes more seldom stays on the board", 0)
    orderings = whole(12, "random attempts to put one solution's moves in order")
    most_turns = whole(50_000, "straight runs in a path, each of which the certificate lists")


class Paths(Group):
    seconds_direct = real(0.005, "to construct a path without a solver")
    seconds_per_axis = real(5e-6, "for the same")
    seconds_per_literal = real(1e-6, "to build a path formula")
    seconds_to_search = real(0.001, "to solve it, for each bit of its numbers, times the cube of the moves")
    integer_side = whole(2000, "CP-SAT gets integers up to this side, and then bits, whose time grows more slowly")
    wrapped_moves = whole(3, "from so many moves on, the formula without edges is tried first")
    wrapped_width = whole(6, "but only for numbers of more bits: on narrow boards the edges matter too often")
    most_ways = whole(20_000, "partial ways along one axis that are kept while a path is constructed")


class Projection(Group):
    large_board = whole(300_000, "only a board of more cells is worth an easier question")
    few_axes = whole(4, "a board of no more axes is not projected")
    countable_axes = whole(200, "axes of the first projection, which is for counting arguments")
    seconds_per_axis = real(1e-3, "to compare the moves of two pieces")


class FarCells(Group):
    """Lower bounds on an eccentricity, a radius or a diameter."""

    small_board = whole(2000, "up to so many cells, listing the board is quicker than guessing", 0)
    guesses = whole(3, "far cells of each kind that are tried")
    kept_axes = whole(200, "a guess is tested on so many axes, and four more for each move")
    seconds_volume = real(0.01, "for the volume bound")
    seconds_per_axis = real(1e-5, "for the same")
    seconds_per_axis_pair = real(1e-9, "for the same")
    sieve_entries = whole(12_000_000, "sums in the sieve's table", 1000)
    sieve_passes = whole(40, "the sieve's work, in passes over a full table")
    sieve_length = whole(1000, "the longest move that the sieve tries")
    sieve_axes = whole(64, "the widest axes, on which the sieve chooses gaps")
    sieve_branches = whole(6, "gaps that it tries on each axis after the first")


class Enumeration(Group):
    """Template enumeration."""

    seconds = real(0.01, "to start")
    for_a_far_pair = real(30.0, "seconds up to which it goes first, for a pair that the statement names")
    seconds_per_set = real(1e-5, "for each set of templates on each distinct axis")
    seconds_per_entry = real(1e-6, "for each axis, and for each pair of moves on each distinct axis")


class Covers(Group):
    seconds_per_pair = real(2e-4, "of a search for a cover, for each coordinate pair")
    seconds_per_axis = real(2e-5, "for the same")
    seconds_at_unit_strain = real(0.05, "for the same, if one template could just close all gaps")
    strain_exponent = whole(8, "how steeply that time grows with the strain", 1, 100)
    most_strain = real(2.5, "past this strain, the estimate grows no more", 1, 100)
    seconds_counting = real(1, "more, if every automaton has several states")
    counting_slowdown = real(10, "and how many times longer the rest takes then", 1)
    cpsat_slowdown = real(10, "how many times longer CP-SAT takes, which starts afresh in each round", 1)
    seconds_one_template = real(0.05, "for the beam search for one template that serves all pairs")
    seconds_one_per_pair = real(1e-5, "to check that template, for each coordinate pair")
    seconds_one_per_axis = real(2e-6, "for the same")
    most_pairs = whole(100_000, "coordinate pairs of a board on which a cover is sought")
    most_moves = whole(64, "moves of a cover that is sought", 1, 100)
    centres = whole(6, "cells that are tried as the centre, for a radius")
    quick_enumeration = real(5, "a far pair is proved by template enumeration if that takes fewer seconds")


class CoverSearch(Group):
    first_pool = real(0.02, "seconds of beam search for the first pool of templates")
    first_templates = whole(24, "templates of a cover, before the search starts again with a better pool", 0)
    second_pool = real(0.3, "seconds for the second pool")
    second_templates = whole(1000, "templates, before it starts again with the last pool", 0)
    last_pool = real(2.0, "seconds for the last pool")
    pool_bits = whole(2**30, "memory of a pool", 2**24)
    seconds_per_extension = real(1.5e-6, "to extend a template of the beam by one move", 1e-9)
    seconds_per_bit = real(4e-10, "for the same, for each bit of a set of coordinate pairs")
    candidates = whole(200, "templates from the pool that are tried for one pair of cells", 0)
    most_states = whole(256, "joint states of one template", 1, 1024)
    stale_pairs = whole(10, "escapes for each template, after which enumerating afresh is quicker than skipping")
    stale_floor = whole(100, "templates that are counted for that besides those of the cover", 0)
    solver_axes = whole(6, "axes on which the solver proposes pairs")
    solver_pairs = whole(30_000, "coordinate pairs, over all of those axes")
    sat_rounds = whole(100, "pairs that CaDiCaL proposes")
    cpsat_rounds = whole(8, "pairs that CP-SAT proposes")
    solver_work = whole(10_000, "rounds times the coordinate pairs of an axis")
    solver_conflicts = whole(300, "conflicts in one round")


class Multisets(Group):
    most_sums = whole(10**9, "in the list of move multisets, which then takes some seconds and 1 GB")
    most_moves = whole(5, "moves of a multiset", 0)
    tried = whole(5000, "bytes of a table's row, of eight multisets each, that are tried for one pair of cells")
    compared = whole(30, "multisets that are compared with the first that will do", 0)
    most_hopeless = whole(50_000, "choices of gaps with no template; with more, a far pair is likelier than a cover")
    stale_gaps = whole(20, "choices for each template, after which enumerating afresh is quicker than skipping")


class CompiledCovers(Group):
    most_choices = whole(10**9, "of a gap for each axis")
    tried = whole(300, "multisets that are put in order, in search of a template that closes some gaps")
    compared = whole(8, "multisets that serve, of which the best is kept")
    seconds_per_multiset = real(5e-7, "to list one of four moves, and put it in order")
    seconds_per_choice = real(2e-7, "to see that it is served")


# Domination and independence


class Sets(Group):
    seconds_per_term = real(1e-6, "to read one term of a row")
    seconds_per_symbol = real(1e-6, "to evaluate a condition on one set, for each of its symbols and each cell")
    exhausted_cells = whole(22, "cells, of all the sets together, whose subsets may be gone through")
    kept_problems = whole(4, "grounded queries that are kept", 1)
    solver_variables = whole(10_000, "of a problem for the LP, CP-SAT and the biased search")
    moves_for_lines = whole(500_000, "with more moves, a board's lines are not listed", 0)
    first_threshold = whole(4, "where the doubling starts, for a quantity that is defined by a threshold", 1)
    bisected_gap = whole(3, "between bounds that are further apart, the next aim is in the middle", 2)
    symmetry_axes = whole(24, "with more axes, no symmetry of the cells is looked for")
    all_maps_axes = whole(3, "with more axes, only reflections are tried")
    symmetry_entries = whole(30_000, "symmetries in a table, times the variables")
    least_symmetries = whole(100, "a table may hold so many in any case")
    broken_symmetries = whole(64, "in one formula")
    compared_pairs = whole(1_500, "of variables, by all of them together")


class LocalSearch(Group):
    seconds_per_work = real(5e-8, "for one unit of work, which is about one visit to a cell")
    compiled_speed = whole(30, "the compiled search for covers does so many times the work", 1, 1000)
    brief_work = whole(3 * 10**4, "work without a gain, after which the first search stops")
    short_work = whole(3 * 10**5, "the same for the second")
    long_work = whole(10**7, "for the third")
    longest_work = whole(3 * 10**8, "for the last")
    admission_growth = real(1.5, "a better solution is admitted when the time spent has grown by this factor", 1)
    noise = real(0.01, "how often a random piece is forced in", 0, 1)
    least_tenure = whole(3, "turns for which a lifted piece is tabu")
    tenure_spread = whole(5, "and fewer than so many more, at random")


class BiasedSearch(Group):
    seconds = real(8, "for all rounds")
    rounds = whole(16, "each of which favours one orbit")
    turns_per_cell = whole(12, "in one round", 2)
    favour = real(2, "the weight of a favoured cell, where the others have 1", 1)
    noise_period = whole(200, "turns from one random piece to the next")
    least_tenure = whole(3, "turns for which a lifted piece is tabu")
    tenure_spread = whole(8, "and fewer than so many more, at random")


class Branching(Group):
    scale = whole(2**20, "LP duals are multiplied by this, and rounded", 2**10, 2**50)
    most_weights = whole(3_000_000, "in one proof, so that the certificate stays within its size limit", 1, 3_000_000)
    price = real(1000, "of failing a row by 1, where the objective gains 1", 1)
    idle = real(2, "an LP is built afresh once it has this many times the rows or columns that are needed", 1)
    cut_rounds = whole(40, "rounds of clique cuts in one case")
    least_progress = real(0.3, "cutting stops once a round gains less than this share of the remaining gap")
    cut_tries = whole(1, "neighbours of a cell from which a violated clique is grown")
    violated = real(1.01, "a clique is a cut if the LP puts more pieces than this on it", 1)
    tight = real(0.9, "a cut stays in the LP if it holds more pieces than this", 0, 1)
    pause = real(0.4, "seconds after which a worker hands back its subtree, so that a time slice loses little")
    pause_per_row = real(3e-5, "more seconds for each row, to stay long beside the time that pickling takes")
    subtrees_per_lane = whole(2, "subtrees that are open at once, for each lane but the first", 0)


class Cubes(Group):
    conflicts = whole(12_000, "of CaDiCaL, after which a formula is split, if there are several lanes", 1)
    per_lane = whole(10, "cubes", 1)
    most = whole(512, "cubes of one formula", 2, 4096)
    probed = whole(1500, "variables whose consequences are counted before the first split", 1)
    candidates = whole(40, "the best of them, among which each split is chosen", 1)


# Counts


class Counts(Group):
    seconds_per_state = real(3e-7, "of one layer of a frontier")
    seconds_per_bit = real(2e-10, "more, for each bit of its count")
    seconds_per_layer = real(2e-5, "beside its states")
    seconds_per_pick = real(7e-7, "for one case of the branching")
    seconds_per_shape = real(6e-6, "for one path or cluster")
    seconds_per_cell = real(1e-4, "to make the rows or the move graph, and to order them")
    seconds_for_burnside = real(0.02, "which poses one count for each conjugacy class")
    states_per_part = whole(12, "that take as long as one value of a frontier's sums and links")
    probed_states = whole(20_000, "that are made for an estimate")
    doubt = real(300, "an estimate of the memory has to be so many times the limit, for a frontier not to start", 1)
    descents = whole(24, "random descents, for the size of a tree")
    permuted_axes = whole(3, "with more axes, only one order of them is tried")
    slider_sides = whole(20_000, "if the sides add up to more, a slider's shapes are not listed")
    briefly_listed = whole(30_000, "sets times cells, in the first listing")
    most_listed = whole(2_000_000, "in the second")
    first_admission = real(0.25, "seconds after which the sets so far are admitted as a lower bound")


# Tours


class Tours(Group):
    seconds_per_move = real(2e-6, "to list one move or cell, and to colour it")
    matching_slowdown = real(3, "how many times longer it takes to find a separator by a matching", 1)
    rotation_slowdown = real(4, "the same for the first tries by rotations", 1)
    search_slowdown = real(50, "the same for the further tries, and for a solver", 1)
    solver_moves = whole(500_000, "moves on a board for a solver")
    export_moves = whole(100_000, "moves on a board for the exported formula")
    first_tries = whole(2, "random starts of the first search by rotations")
    more_tries = whole(28, "random starts of the second")
    rotations = whole(200, "rotations in one try")
    rotations_per_cell = whole(20, "and so many more for each cell", 0)
    turn_period = whole(50, "rotations, and one more for every four cells, after which the path's other end is tried")
    stray = real(0.3, "how often a rotation is chosen blindly", 0, 1)
    pivots = whole(3, "pivots that are compared otherwise")


# Export and batches


class Export(Group):
    small_instance = real(20.0, "an exact instance is preferred if its tactic expects it to take fewer seconds")
    far_cell_test = real(5, "seconds for the solver to test a far cell before that is exported")


class Batch(Group):
    split_after = real(1.0, "seconds that a statement runs whole before idle slots may split it")
    split_within = real(10.0, "seconds for each further slot, after which starting again loses too much")
    parts_per_slot = whole(8, "parts that a statement is split into")


class Windows(Group):
    """Distances on endless boards."""

    growth = whole(4, "the factor by which a window that settles nothing grows", 2)
    most_tries = whole(6, "windows for one distance of a leaper")
    pocket_cells = whole(5000, "cells that are searched around each end, in case the piece is shut in there")
    longest_period = whole(120, "with which the board is rolled up, to show that a cell cannot be reached")
    exact_moves = whole(40, "past so many moves, a leaper's distance is exported as a flow program")
    doubted_moves = whole(2, "past so many moves of a slider, it is asked whether the cell can be reached at all")
    rolled_cells = whole(20_000, "of a board that is rolled up")


# Claims for every n and k


class Arithmetic(Group):
    """Work is counted in units of about one operation on a term, so that a verdict does not depend on the machine."""

    work = whole(3_000_000, "for one verdict")
    quick_work = whole(25_000, "before the early cases are tried")
    conjuncts_work = whole(500_000, "for the parts of an `and`, one by one")
    first_work = whole(2_000_000, "more, to move a counterexample to the first")
    proof_work = whole(100_000_000, "to find a proof, write it down and check it")
    most_recent = whole(16, "refutations that are kept")
    eliminated_period = whole(32, "past this period, elimination gives a floor a variable of its own")
    instance_work = whole(100_000, "to refute an instance without the other facts, which are seldom needed")
    omega_work = whole(300_000, "for one run of the Omega test")
    entailment_work = whole(20_000, "to see whether the facts entail a side condition")
    most_doublings = whole(64, "of the point from which a statement is hoped to hold")
    limit_period = whole(1000, "the most residue classes that a limit is split into")
    squeeze_work = whole(200_000, "to bound a sequence on both sides")
    evaluation_work = whole(20_000, "to try one case")
    most_paired = whole(12, "atoms that are compared two by two, or facts that are multiplied so")
    most_products = whole(500, "of facts, in one linear program")
    period = whole(32, "the most residue classes that a variable is split into")
    long_period = whole(1000, "the same, for a nonlinear floor in the only variable")
    most_guesses = whole(3, "nested inductions and other splits that may lead nowhere")
    guess_work = whole(60_000, "for one of them; each further level has three times as much")
    elimination_work = whole(1_000_000, "to eliminate a quantifier")
    most_enumerated = whole(5000, "values of a bounded variable that are tried one by one")
    sum_period = whole(1000, "the most residue classes that a sum is split into")
    share_of_time = real(0.6, "for a verdict; the rest is for its proof, or else for trying cases", 1e-3, 1)
    most_recounted = whole(10_000, "cases before a `least` that the kernel goes through, for a short certificate")
    most_pairings = whole(4, "ways to match the terms of two sums")


class ClosedForms(Group):
    seed_cells = whole(2500, "of a cube that is swept to see whether it is connected")
    seed_axes = whole(4, "of such a cube")
    compared_side = whole(300, "past this side, only the centre and the corner are tried as the extreme cell")
    sampled_axes = whole(8, "a diagonal cell with no move in so many dimensions is hoped to have none in any")
    sum_bits = whole(2**30, "the terms of a sum that is added up, times the binary digits of each")
    seconds = real(0.05, "to load the lemmas, check one on the automata, and work out its value")


class Lemmas(Group):
    most_combinations = whole(32, "of the bounds on an operation's arguments")
    most_base_cases = whole(512, "for one variable")
    near_cases = whole(32, "members before a counterexample that are gone through one by one")
    limit_start = whole(1024, "the index from which a sequence is bounded")
    witness_time = real(40.0, "seconds for one search for a witness")
    witness_share = real(0.05, "or this share of what is left of a time limit, if that is longer", 1e-3, 1)
    most_blocks = whole(30_000, "lists of coordinate pairs, of a block's length")
    spare_axes = whole(40, "beside a block, among which one has to be found")
    template_side = whole(16, "the longest side on which templates are sought for every dimension")
    most_room = whole(256, "the sides below it are proved one by one")
    image_axes = whole(6, "of a projection")
    samples = whole(30_000, "displacements tried for each longest step")
    most_offset = whole(6, "of the quotient that an induction's bound may be, in periods")
    volume_axes = whole(100, "the most axes on which the volume bound is tried")
    most_leaps = whole(4, "lengths of step that are tried beside the one that meets a wall")
    most_named = whole(4, "distances in one comparison")
    most_exponent = whole(8, "of a constant lower bound on a power")
    least_cells = whole(10**7, "of a board on which a single quantity is put to the lemmas")
    least_listed_cells = whole(1000, "the same, for placements and tours")
    seconds = real(30.0, "to find the lemmas for one quantity, at worst")
    most_witnesses = whole(64, "that are kept for one claim")


class Theorems(Group):
    longest_period = whole(6, "of a tiling or a pattern")
    margin = whole(2, "cells beside a pattern's band that may be irregular, if none is not enough")
    added_bands = whole(20, "a pattern is made best for a board with so many more bands")
    packed_weight = whole(60, "that one piece may dominate, in a fractional packing")
    compared_samples = whole(60, "at which the bounds of several theorems are compared")
    most_boards = whole(40, "tiles, or base boards of a pattern")
    tile_cells = whole(150, "of a board whose optimum is certified for a theorem")
    pattern_cells = whole(1000, "of a base board")
    solver_work = real(1.0, "CP-SAT's deterministic seconds for one pattern", 1e-3)
    seed_cells = whole(20_000, "of a board whose components are listed")
    tour_period = whole(12, "the longest side of a tile that is spliced in")
    tour_time = real(2.0, "seconds for the tour of one tile")
    first_tiles = whole(3, "on which a swap is tried by itself")
    most_swaps = whole(6, "for each axis, that are tried together")
    most_colours = whole(16, "of a linear colouring")
    most_forms = whole(5000, "that are tried for each number of colours")
    fitted_period = whole(30, "of terms that are fitted by residues")
    fitted_side = whole(24, "the first sample of a board's side")
    fitted_distance = whole(10_000, "the first sample of a variable in a distance")
    longest_recurrence = whole(600, "of a strip's vectors")
    most_exceptions = whole(24, "early values that a strip's formula lists")


class Formulas(Group):
    most_expanded = whole(64, "the longest sum, and the highest power of a sum, that is written out")
    condition_time = real(2.0, "seconds to show that a condition always holds, so that it need not be printed")
    condition_samples = whole(5000, "cases in which such a condition is tried first")
    tidy_time = real(10.0, "seconds to simplify a derived formula")
    derived_proof_time = real(60.0, "seconds to prove each derived formula, if the user sets no limit")
    period = whole(12, "of the coefficients of a fitted quasi-polynomial")
    order = whole(30, "free numbers in a fitted quasi-polynomial")
    divisor_degree = whole(8, "of the power of the variable that a fit may be divided by")
    least_spare = whole(4, "terms that agree with a guess, beyond those that determine it")
    small_values = whole(16, "of one variable, that are treated apart")
    small_cases = whole(300, "the same, of all variables together")
    term_time = real(20.0, "seconds for all terms together, if the user sets no limit")
    fitted_proof_time = real(20.0, "and then for each attempt at a proof")
    convincing = whole(12, "confirmations after which no more terms are computed")
    most_skipped = whole(12, "values at the start for which the expression makes no sense")
    most_variables = whole(3, "of an expression that is fitted")
    most_cases = whole(8, "of a formula that is written by cases")
    factored_terms = whole(150, "of a polynomial that sympy is asked to factor")


class Suggestions(Group):
    """A later start for a refuted claim."""

    time = real(3.0, "seconds to find and prove one")
    cases = whole(6, "of the variable in question, that have to hold before a proof is tried")
    other_cases = whole(2, "of each other variable")
    fewest_cases = whole(3, "fewer would agree by chance")
    later_starts = whole(8, "that are tried")
