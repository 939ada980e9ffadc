"""Claims for all n or k: from lemmas, from a cover of every dimension, or by arithmetic alone."""

import textwrap
from itertools import combinations_with_replacement, islice

from prover.kernel import sets
from prover.kernel.claim import Apply, Binder, Node, Variable, literal, substitute
from prover.kernel.rules.distance.covers import every_dimension, read_every_dimension
from prover.kernel.rules.lemmas.base_cases import Prefix
from prover.kernel.rules.lemmas.goals import denial
from prover.kernel.rules.lemmas.scope import Scope as KernelScope
from prover.kernel.rules.terms import INFINITY
from prover.kernel.step import Step
from prover.kernel.trees import free_variables, has_binder, plain_value
from prover.lean import literals, statement
from prover.lean.collector import Collector, Fact, given
from prover.lean.comparisons import Prover
from prover.lean.document import ARITHMETIC, tactics
from prover.lean.linear import require_linear
from prover.lean.refusal import NotExportable
from prover.lean.scopes import Scope
from prover.lean.shapes import minus
from prover.lean.shapes import node as operation
from prover.lean.steps import covers
from prover.lean.steps.task import Proved, Task


def _bullet(lines: list[str]) -> list[str]:
    return ("·" + textwrap.indent("\n".join(lines), "  ")[1:]).split("\n")


def _products(known: list[Node], scope: Scope) -> dict[str, Node]:
    """The product of two variables' distances from their starts is not negative. Each tactic, with what it adds."""
    excesses = []
    for condition in known:
        match condition:
            case Apply("<=", (low, Variable(name) as variable)) if name not in scope.values and not free_variables(low):
                excesses.append(minus(variable, low))
    pairs = [operation("<=", 0, operation("*", *pair)) for pair in combinations_with_replacement(excesses, 2)]
    return {
        f"have : {statement.proposition(pair, scope)} := Int.mul_nonneg {ARITHMETIC} {ARITHMETIC}": pair
        for pair in pairs
    }


def _script(prover: Prover, node: Node, truth: bool, scope: Scope, facts: list[Fact], known: list[Node]) -> list[str]:
    """Tactics that enter the quantifiers, and leave the rest to `arithmetic`. `known` is what they have assumed."""
    if not has_binder(node):
        lines, stated = given(facts, scope)
        goal = substitute(node if truth else Apply("not", (node,)), scope.values)
        stated += (substitute(part, scope.values) for part in known)
        try:
            require_linear(goal, stated, scope.both_ways())
        except NotExportable:
            products = _products(known, scope)
            require_linear(goal, [*stated, *products.values()], scope.both_ways())
            lines += products
        return [*lines, "arithmetic"]
    match node, truth:
        case (Binder("for"), True) | (Binder("exists"), False):
            assert isinstance(node, Binder)
            return _entered(prover, node, truth, scope, facts, known)
        case Apply("and", parts), True:
            goals = (_bullet(_script(prover, part, truth, scope, facts, known)) for part in parts)
            return [f"refine ⟨{', '.join(['?_'] * len(parts))}⟩", *(line for goal in goals for line in goal)]
        case (Apply("implies", (guard, rest)), True) | (Apply("and", (guard, rest)), False) if not has_binder(guard):
            opening = "intro _" if truth else "refine not_and.2 fun _ => ?_"
            return [opening, *_script(prover, rest, truth, scope, facts, [*known, guard])]
        case Apply("not", (operand,)), _:
            return ["refine not_not_intro ?_"] * (not truth) + _script(
                prover, operand, not truth, scope.negated(), facts, known
            )
    if not free_variables(node) - set(scope.values) and prover.evaluator.truth(node, scope.values) is truth:
        return [f"exact {prover.prove(node, truth, scope)}"]
    raise NotExportable("its quantifiers are nested in a way that linear arithmetic does not take")


def _entered(
    prover: Prover, node: Binder, truth: bool, scope: Scope, facts: list[Fact], known: list[Node]
) -> list[str]:
    name = literals.variable(node.variable)
    if isinstance(node.domain, Apply) and node.domain.name == "range":
        opening = f"intro {name} _" if truth else f"refine not_exists.2 fun {name} => not_and.2 fun _ => ?_"
        low, high = node.domain.args
        ends = [
            Apply("<=", (low, Variable(node.variable))),
            *[Apply("<=", (Variable(node.variable), high))] * (high != INFINITY),
        ]
        return [opening, *_script(prover, node.instance, truth, scope.entering(node), facts, [*known, *ends])]
    if not isinstance(members := plain_value(node.domain), frozenset | list):
        raise NotExportable("the library's lemmas need the coordinates of each cell")
    prover.bounds.document.use("Cases")
    goals = [
        _bullet(_script(prover, node.instance, truth, scope.case(node, m), facts, known)) for m in sets.members(members)
    ]
    return [
        f"refine {'none_of_all <| ' * (not truth)}{'all_cons ?_ <| ' * len(goals)}all_nil",
        *(line for goal in goals for line in goal),
    ]


def _by_cover(prover: Prover, closed: Node, step: Step) -> list[Fact]:
    parts = read_every_dimension(prover.bounds.ledger, closed)
    assert parts and isinstance(closed, Binder)
    quantity, moves, first = parts
    claim = every_dimension(quantity.name, quantity.piece, quantity.board[0], moves, first)
    proof = covers.every_dimension(prover.bounds.document, quantity.rule, step, quantity.board[0], first)
    name = prover.bounds.document.add("cover", prover.goal(claim, True, Scope()), f"fun k _ => {proof}")
    renamed = every_dimension(quantity.name, quantity.piece, quantity.board[0], moves, first, closed.variable)
    return [
        Fact(
            name,
            (closed.variable,),
            operation("implies", operation(">=", Variable(closed.variable), first), renamed.body),
        )
    ]


def _general_case(prover: Prover, prefix: Prefix, starts: list[int], step: Step) -> str:
    claim, truth, collector = prefix.starting(starts), prefix.kind == "for", Collector(prover)
    collector.shows(claim if truth else denial(claim), KernelScope(collector.discharge), step.data["proof"])
    proof = tactics(*_script(prover, claim, truth, Scope(polarity=truth), collector.facts, []))
    return prover.bounds.document.add("general", prover.goal(claim, truth, Scope(polarity=truth)), proof)


def _opening(closed: Node, count: int) -> tuple[list[str], list[str]]:
    """Names for the leading variables, their ranges and their `where`s, in order, and for the `where`s alone."""
    names, guards = [], []
    for _ in range(count):
        assert isinstance(closed, Binder)
        name = literals.variable(closed.variable)
        guards += (own := [f"where_{name}"] * bool(closed.where))
        names += [name, "_", *own]
        closed = closed.body
    return names, guards


def _applied(theorem: str, free: list[str], guards: list[str], truth: bool) -> str:
    """To the variables that it leaves free, and to all the `where`s."""
    args = [*(part for name in free for part in (name, ARITHMETIC)), *guards]
    if not truth:
        args = [f"⟨{', '.join(args)}, body⟩" if args else "body"]
    return " ".join(["exact", theorem, *args])


def _by_cases(prover: Prover, closed: Binder, step: Step) -> list[str]:
    """Each variable is below its start, which is a base case, or else it is in the general case."""
    prefix, starts, truth = Prefix.of(closed), step.items("starts"), closed.kind == "for"
    names, (opening, guards) = list(map(literals.variable, prefix.variables)), _opening(closed, len(starts))
    lines = [f"intro {' '.join(opening)}" if truth else f"rintro ⟨{', '.join(opening)}, body⟩"] * bool(opening)
    bases = (prover.prove(base, truth, Scope(polarity=truth)) for base in prefix.base_cases(starts))
    for name, domain, start in zip(names, prefix.ranges, starts, strict=True):
        if values := [f"{name} = {value}" for value in range(domain.low, start)]:
            listed = f"obtain {' | '.join(['rfl'] * len(values))} : {' ∨ '.join(values)} := {ARITHMETIC}"
            others = [other for other in names if other != name]
            cases = [f"· {_applied(base, others, guards, truth)}" for base in islice(bases, len(values))]
            lines += [f"by_cases {name} < {start}", *_bullet([listed, *cases])]
        if start not in domain:
            return [*lines, "exfalso", "arithmetic"]
    return [*lines, _applied(_general_case(prover, prefix, starts, step), names, guards, truth)]


def proof(prover: Prover, node: Binder, scope: Scope, step: Step) -> str:
    """That a `for` holds, or that an `exists` fails, by the step that says so."""
    closed, truth = substitute(node, scope.values), node.kind == "for"
    assert isinstance(closed, Binder)
    match step.rule:
        case "lemma_proof":
            return tactics(*_by_cases(prover, closed, step))
        case "cover_every_dimension":
            return tactics(*_script(prover, node, truth, scope, _by_cover(prover, closed, step), []))
        case "arithmetic_proof":
            return tactics(*_script(prover, node, truth, scope, [], []))
    raise NotExportable("the library has no checker for that rule")


def one_quantity(prover: Prover, task: Task) -> Proved:
    """A `lemma_proof` about a single board."""
    quantity, upper, collector = task.quantity, task.bound.is_upper, Collector(prover)
    term = quantity.node()
    collector.bound(term, upper, KernelScope(collector.discharge), task.step.data["high" if upper else "low"])
    goal = operation("<=", *[term, literal(task.bound.value)][:: 1 if upper else -1])
    return Proved(tactics(*_script(prover, goal, True, Scope(), collector.facts, [])))
