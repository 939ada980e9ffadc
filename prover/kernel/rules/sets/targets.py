"""Every question about sets as one kind of problem: is there a solution that beats a given value?

A `min` is beaten from below, and a `max` from above. A witness makes an `exists` 1, which beats 0. A counterexample
makes a `for` 0, which beats 1. A quantity is replaced by its definition.
"""

from functools import lru_cache
from typing import Any

from chess_encodings.rows.problem import Image, Problem, image_of
from prover.kernel.arithmetic import INF, Exact, Interval, Undecided
from prover.kernel.boards import board_node
from prover.kernel.claim import Binder, Node, Variable, literal
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query
from prover.kernel.rules.sets.grounder import Grounder
from prover.kernel.step import Rejected, Step, Subject, as_integer, as_list, require
from prover.kernel.trees import replaced

MAX_IMAGE_ENTRIES = 2**24
Target = Quantity | Query


def form_of(subject: Subject) -> Binder | None:
    """The tree of a query, or the definition of a quantity that has one."""
    return subject.root if isinstance(subject, Query) else getattr(getattr(subject, "kind", None), "definition", None)


def target_of(step: Step, *kinds: str) -> Target:
    form = form_of(step.subject)
    if form is None or form.kind not in (kinds or ("for", "exists", "min", "max")):
        raise Rejected("the rule does not apply to this subject")
    assert isinstance(step.subject, Target)
    return step.subject


def is_by_threshold(target: Target) -> bool:
    """Whether it is defined by a statement that it is at most m."""
    return isinstance(target, Quantity) and getattr(form_of(target), "kind", "") == "exists"


def is_minimum(target: Target) -> bool:
    return is_by_threshold(target) or getattr(form_of(target), "kind", "") in ("min", "for")


@lru_cache(maxsize=16)
def _defined(quantity: Quantity, most: int) -> Query:
    values = {"X": literal(quantity.piece), "B": board_node(quantity.board), "m": literal(most)}
    values |= dict(zip("t", map(literal, quantity.numbers), strict=False))
    changes: dict[Node, Node] = {Variable(name): value for name, value in values.items()}
    return Query(replaced(quantity.kind.definition, changes))  # type: ignore[arg-type]


def query_of(target: Target, most: Exact = 0) -> Query:
    """`most` matters only to a definition by threshold."""
    return (
        target if isinstance(target, Query) else _defined(target, as_integer(most, 0) if is_by_threshold(target) else 0)
    )


@lru_cache(maxsize=4)
def _without_facts(query: Query, by_cuts: bool) -> Problem:
    return Grounder(Evaluator()).problem(query, by_cuts)


def grounded(evaluator: Evaluator, query: Query, by_cuts: bool = True) -> Problem:
    """Rows that rest on no fact are kept: so search may ask first, and a rule need not ground again."""
    try:
        return _without_facts(query, by_cuts)
    except Undecided:
        return Grounder(evaluator).problem(query, by_cuts)


def beating(ledger: LedgerView, step: Step) -> tuple[Problem, Interval]:
    """The problem of beating the step's bound, and what follows if it has no solution."""
    target = target_of(step)
    bound = step.bounds.low if is_minimum(target) else step.bounds.high
    query = query_of(target, bound - 1)
    problem = grounded(Evaluator(ledger), query)
    if query.is_predicate and not is_by_threshold(target):
        bound = int(is_minimum(target))
    if not query.is_predicate:
        problem = problem.below(bound if is_minimum(target) else -bound)
    return problem, Interval(bound, INF) if is_minimum(target) else Interval(-INF, bound)


def variables_in(data: Any, problem: Problem) -> list[int]:
    listed = [as_integer(variable, 1, problem.variable_count) for variable in as_list(data)]
    require(0 < len(listed) == len(set(listed)), "a set of variables is empty, or has one twice")
    return listed


def symmetries_in(step: Step, problem: Problem) -> list[Image]:
    """Each of the `symmetries` says where the variables go. Each of the `products` composes some earlier ones."""
    given, products = step.items("symmetries"), step.items("products")
    count = len(given) + sum(max(1, len(as_list(word))) for word in products)  # an empty product is an image too
    require(count * problem.variable_count <= MAX_IMAGE_ENTRIES, "there are too many symmetries")
    images = [image_of(variables_in(as_list(targets, problem.variable_count), problem)) for targets in given]
    require(all(map(problem.is_kept_by, images)), "a permutation does not map the rows to themselves")
    for word in products:
        image = image_of(problem.variables)
        for factor in word:
            image = tuple(map(images[as_integer(factor, 0, len(images) - 1)].__getitem__, image))
        images.append(image)
    return images
