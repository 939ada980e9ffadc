"""The terms that lemmas build, as a person would write them. Each change keeps the value."""

from collections import Counter

from prover.kernel.claim import Apply, Node, Number, walk
from prover.kernel.rules.question import is_plainly_whole
from prover.kernel.rules.terms import joined
from prover.kernel.trees import conjuncts, plain_value

MAX_CONDITIONS = 12


def symbol_count(node: Node) -> int:
    return sum(1 for _ in walk(node))


def neat(node: Node) -> Node:
    """With numbers first in products, like terms collected, and a repeated case distinction made once."""
    choices = Counter(part.args[0] for part in walk(node) if isinstance(part, Apply) and part.name == "if")
    repeated = [condition for condition, times in choices.items() if times > 1]
    if repeated and len(choices) <= MAX_CONDITIONS and not any(getattr(part, "variable", "") for part in walk(node)):
        cases = (neat(_given(node, repeated[0], branch)) for branch in (1, 2))
        return Apply("if", (repeated[0], *cases))
    return _collected(node)


def _given(node: Node, condition: Node, branch: int) -> Node:
    if not isinstance(node, Apply):
        return node
    if node.name == "if" and node.args[0] == condition:
        return _given(node.args[branch], condition, branch)
    return Apply(node.name, tuple(_given(part, condition, branch) for part in node.args))


def _flat(name: str, parts: tuple[Node, ...]) -> list[Node]:
    return [x for part in parts for x in (part.args if isinstance(part, Apply) and part.name == name else [part])]


def _scaled(term: Node) -> tuple[int, tuple[Node, ...]]:
    """The whole factor of a term, and the other factors."""
    match term:
        case Apply("neg", (operand,)):
            times, factors = _scaled(operand)
            return -times, factors
        case Apply("*", (Number(times), *factors)):
            return times, tuple(factors)
        case Number(value):
            return value, ()
    return 1, (term,)


def _product(times: int, factors: tuple[Node, ...]) -> Node:
    powers = [x if n == 1 else Apply("^", (x, Number(n))) for x, n in Counter(factors).items()]
    size = joined("*", [Number(abs(times))] * (abs(times) != 1 or not powers) + powers)
    return Apply("neg", (size,)) if times < 0 else size


def _collected(node: Node) -> Node:
    if not isinstance(node, Apply):
        return node
    match node.name, args := tuple(map(_collected, node.args)):
        case "abs", (Apply("neg", inner),):
            return Apply("abs", inner)
        case "floor" | "ceil", (operand,) if is_plainly_whole(operand):
            return operand
        case "/", (above, Apply("neg", (Number(1),))):
            return Apply("neg", (above,))
        case "*", _:
            times, factors = 1, list[Node]()
            for own, others in map(_scaled, _flat("*", args)):
                times, factors = times * own, [*factors, *others]
            return _product(times, tuple(factors))
        case "+", _:
            totals = Counter[tuple[Node, ...]]()
            for own, others in map(_scaled, _flat("+", args)):
                totals[others] += own
            terms = sorted(totals.items(), key=lambda term: (term[1] < 0, not term[0]))
            return joined("+", [_product(n, others) for others, n in terms if n] or [Number(0)])
    return Apply(node.name, args)


def conditions_in(condition: Node) -> list[Node]:
    """Its conjuncts, without those that say nothing, such as `n = n`, or `k >= 1` beside `k >= 2`."""
    parts = list(dict.fromkeys(_collected(part) for part in conjuncts([condition]) if plain_value(part) is not True))
    return [part for part in parts if not any(_is_idle(part, other) for other in parts)]


def _is_idle(condition: Node, beside: Node) -> bool:
    match condition, beside:
        case Apply(">=", (x, Number(low))), Apply(">=", (y, Number(high))):
            return x == y and low < high
        case Apply("=", (Apply("mod", (x, Number(1))), Number(0))), _:
            return is_plainly_whole(x)
        case Apply("=", (x, y)), _:
            return x == y
    return False
