"""A problem of linear rows as a formula. Its variables keep their numbers, and decide all the further ones."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, pairwise

from chess_encodings.clock import tick
from chess_encodings.cnf.formula import Formula
from chess_encodings.rows.problem import Image, Problem
from chess_encodings.rows.row import Row

Sets = Sequence[Sequence[int]]
Line = frozenset[int]
Unary = dict[int, int]  # for each value that a sum can have, ascending: a literal that says that it is at least that


def formula_of(
    problem: Problem,
    orders: Sequence[Sets] = (),
    lines: Sets = (),
    cuts: Iterable[tuple[int, Sequence[int]]] = (),
    images: Iterable[Image] = (),
    depth: int = 0,
    parallels: Sets = (),
    leading: int = 0,
) -> Formula:
    """It is satisfiable if the problem is. With no network, the reverse holds too. The rest only helps a solver.

    Each of the `orders` is a list of blocks of variables, by which long sums are counted. Each of the `lines` is a set
    of variables, and gets one that says that some of them is true. For the `cuts`, see `Problem.cut`. The `images` have
    to be symmetries: only solutions that none of them puts earlier are kept, as the earliest is. Solutions are ordered
    by the `leading` first lines, and then by the first order. A comparison may stop anywhere, and does after `depth`
    pairs. Each of the `parallels` numbers some lines, which have to be disjoint: see `_count_lines`.
    """
    formula = Formula()
    formula.names, formula.variable_count = {name: i for i, name in enumerate(problem.names, 1)}, problem.variable_count
    starting: dict[int, list[tuple[int, Line]]] = {}
    for entry in (marked := [(_any(formula, line), frozenset(line)) for line in lines]):
        starting.setdefault(min(entry[1]), []).append(entry)

    def shortened(literals: Collection[int]) -> tuple[list[int], list[int]]:
        """The variables of the lines that lie in the set, and the rest of it."""
        tick()
        whole = [entry for x in literals if x in starting for entry in starting[x] if entry[1].issubset(literals)]
        return sorted(used for used, _ in whole), sorted(set(literals).difference(*(line for _, line in whole)))

    for variable, near in enumerate(problem.conflicts):
        used, rest = shortened(near)
        for other in [*used, *(other for other in rest if other < variable)]:
            formula.add([-variable, -other])
    for row in problem.rows:
        if row.bound == 1:
            formula.add(sum(shortened(frozenset(row.literals)), []))  # noqa: RUF017
    _add_sums(formula, [row for row in problem.rows if row.bound > 1], orders or [[]])
    for cut in cuts:
        inside, border, outside = problem.cut(*cut)
        formula.add([-_any(formula, inside), -_any(formula, outside), *border])
    for family in parallels:
        tick()
        _count_lines(formula, problem.rows, [marked[number] for number in family])
    cells = [(v, frozenset([v])) for order in orders[:1] for block in order for v in block]
    marks = {line: used for used, line in [*marked, *((v, frozenset([v])) for v in problem.variables)]}
    compared = {line: at for at, line in enumerate(dict.fromkeys(line for _, line in marked[:leading] + cells))}
    for image in images:
        formula.no_less(islice(_pairs(compared, marks, image), depth))
    return formula


def _pairs(compared: dict[Line, int], marks: dict[Line, int], image: Image) -> Iterator[tuple[int, int]]:
    """The variables of each set and of its image, for as long as the image has one."""
    for line, at in compared.items():
        tick()
        if (moved := frozenset(map(image.__getitem__, line))) not in marks:
            return
        is_swapped = frozenset(map(image.__getitem__, moved)) == line
        if not is_swapped or compared.get(moved, at + 1) > at:  # else it was compared the other way round, and agreed
            yield marks[line], marks[moved]


def _count_lines(formula: Formula, rows: Iterable[Row], family: list[tuple[int, Line]]) -> None:
    """If a row lets at most m of some variables be true, then at most m disjoint lines of them have one that is."""
    negated = {-variable for _, line in family for variable in line}
    for row in rows:
        tick()
        if negated and negated.issubset(row.literals) and 0 <= (most := row.slack // row.groups[0][0]) < len(family):
            formula.add([-_sum(formula, [{1: used} for used, _ in family], most + 1)[most + 1]])


def _any(formula: Formula, literals: Sequence[int]) -> int:
    some = formula.fresh()
    formula.add([-some, *literals])
    for literal in literals:
        formula.add([-literal, some])
    return some


def _add_sums(formula: Formula, rows: list[Row], orders: Sequence[Sets]) -> None:
    """Count the true literals or the false ones, whichever stops sooner. Rows with one sum share its counters."""
    asked: dict[tuple[tuple[int, tuple[int, ...]], ...], list[tuple[tuple[int, ...], int, int]]] = {}
    for row in rows:
        guards = tuple(literal for weight, part in row.groups if weight == row.bound for literal in part)
        rest = row.given([-guard for guard in guards])
        if rest.slack < 0:
            formula.add(guards)
        else:
            sign, counted = (1, rest) if rest.bound <= rest.slack + 1 else (-1, rest.negated())
            asked.setdefault(counted.groups, []).append((guards, sign, counted.bound))
    places = [{v: (i, j) for i, block in enumerate(order) for j, v in enumerate(block)} for order in orders]
    for groups, uses in asked.items():
        cap = max(bound for _, _, bound in uses)
        for place in places if any(not guards for guards, _, _ in uses) else places[:1]:
            blocks: dict[int, list[Unary]] = {}
            terms = ((place.get(abs(x), (-1, abs(x))), x, weight) for weight, part in groups for x in part)
            for (block, _), literal, weight in sorted(terms):
                blocks.setdefault(block, []).append({min(weight, cap): literal})
            total = _sum(formula, [_sum(formula, block, cap) for block in blocks.values()], cap)
            for guards, sign, bound in uses:
                formula.add([*guards, sign * total[min(value for value in total if value >= bound)]])


def _sum(formula: Formula, terms: Sequence[Unary], cap: int) -> Unary:
    """A totalizer with weights, which stops at `cap`."""
    if len(terms) == 1:
        return terms[0]
    left, right = _sum(formula, terms[: len(terms) // 2], cap), _sum(formula, terms[len(terms) // 2 :], cap)
    formula.reserve(len(left) * len(right))
    total = {value: formula.fresh() for value in sorted({min(cap, a + b) for a in [0, *left] for b in [0, *right]})[1:]}
    following = dict(pairwise([0, *total]))
    for lower, higher in pairwise(total.values()):
        formula.add([lower, -higher])
    for a, a_below, a_above in _values(left):
        tick()
        for b, b_below, b_above in _values(right):
            if a + b:
                formula.add([*a_below, *b_below, total[min(cap, a + b)]])
            if a + b >= cap:
                break
            if a + b in following:
                formula.add([*a_above, *b_above, -total[following[a + b]]])
    return total


def _values(number: Unary) -> Iterator[tuple[int, list[int], list[int]]]:
    """Each value, with the literal that says that the number is below it, and the one for above, if it can be."""
    literals = list(number.values())
    for at, value in enumerate([0, *number]):
        yield value, [-literal for literal in literals[max(0, at - 1) : at]], literals[at : at + 1]
