"""A formula as LaTeX, which reads back as the same number."""

from prover.kernel.arithmetic import to_text
from prover.kernel.claim import Apply, Binder, Node, Number, Variable
from prover.kernel.printer import text

_SUM, _PRODUCT, _FRACTION, _POWER, _ATOM = range(5)
_FENCES = {"floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil"), "abs": ("|", "|")}
_JOINTS = {
    **{name: name for name in ("=", "<", ">")},
    **{"!=": r"\neq", "<=": r"\leq", ">=": r"\geq", "and": r"\land", "or": r"\lor"},
}


def latex(node: Node, needed: int = _SUM) -> str:
    level, words = _render(node)
    return words if level >= needed else rf"\left({words}\right)"


def _render(node: Node) -> tuple[int, str]:
    match node:
        case Number(value):
            return _ATOM, to_text(value)
        case Variable(name):
            return _ATOM, name
        case Binder("sum", variable, Apply("range", (low, high)), None, body):
            return _SUM, rf"\sum_{{{variable}={latex(low)}}}^{{{latex(high)}}} {latex(body, _PRODUCT)}"
        case Apply("+", (first, *rest)):
            return _SUM, " ".join([_summand(first), *map(_signed, rest)])
        case Apply("neg", (operand,)):
            return _SUM, f"-{latex(operand, _PRODUCT)}"
        case Apply("*", (first, *rest)):
            factors = [latex(factor, _FRACTION) for factor in rest]
            dotted = [rf"\cdot {f}" if f[0].isdigit() or f.startswith(r"\frac") else f for f in factors]
            return _PRODUCT, " ".join([latex(first, _PRODUCT), *dotted])
        case Apply("/", (above, below)):
            return _FRACTION, rf"\frac{{{latex(above)}}}{{{latex(below)}}}"
        case Apply("mod", (left, right)):
            return _ATOM, rf"\left({latex(left, _PRODUCT)} \bmod {latex(right, _POWER)}\right)"
        case Apply("^", (base, exponent)):
            return _POWER, f"{latex(base, _ATOM)}^{{{latex(exponent)}}}"
        case Apply(name, (operand,)) if name in _FENCES:
            return _ATOM, rf"\left{_FENCES[name][0]} {latex(operand)} \right{_FENCES[name][1]}"
        case Apply("factorial" | "double_factorial" as name, (operand,)):
            return _POWER, latex(operand, _ATOM) + ("!" if name == "factorial" else "!!")
        case Apply("binomial", (top, chosen)):
            return _ATOM, rf"\binom{{{latex(top)}}}{{{latex(chosen)}}}"
        case Apply("min" | "max" as name, args):
            return _POWER, rf"\{name}\left({', '.join(map(latex, args))}\right)"
        case Apply("inf"):
            return _ATOM, r"\infty"
        case Apply("if"):
            return _POWER, rf"\begin{{cases}} {_cases(node)} \end{{cases}}"
        case Apply(name, args) if name in _JOINTS:
            parts = (latex(a, _ATOM if isinstance(a, Apply) and a.name in ("and", "or") else _SUM) for a in args)
            return _SUM, f" {_JOINTS[name]} ".join(parts)
    return _ATOM, rf"\verb@{text(node)}@"


def _summand(node: Node) -> str:
    """A big sum would take in the terms that follow it."""
    return latex(node, _PRODUCT if isinstance(node, Binder) else _SUM)


def _signed(node: Node) -> str:
    if isinstance(node, Apply) and node.name == "neg":
        return f"- {latex(node.args[0], _PRODUCT)}"
    return f"+ {latex(node, _PRODUCT)}"


def _cases(node: Node) -> str:
    match node:
        case Apply("if", (condition, then, otherwise)):
            return rf"{latex(then)} & \text{{if }} {latex(condition)} \\ {_cases(otherwise)}"
    return rf"{latex(node)} & \text{{otherwise}}"
