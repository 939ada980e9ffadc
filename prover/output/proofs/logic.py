"""The reasons of steps that settle a quantifier by some of its cases."""

from collections.abc import Iterator

from prover.kernel.claim import Apply, Binder, Node, Variable
from prover.kernel.codec import decode_node
from prover.kernel.rules.terms import add, mul, tree
from prover.kernel.rules.theorems.recurrence import Identity
from prover.kernel.rules.theorems.sequences import Sequence
from prover.kernel.trees import replaced
from prover.output.documents.blocks import Block, paragraph
from prover.output.documents.phrases import MAX_LISTED, listed, say
from prover.output.proofs.reason import Checked, Reason, because
from prover.output.proofs.terms import neat


def case(step: Checked) -> Reason:
    node, value = step.step.claim(), decode_node(step["value"], "number", "cell", "piece")
    assert isinstance(node, Binder)
    outcome = {"for": "fails", "exists": "holds", "least": "holds, and each earlier case fails"}[node.kind]
    instance = replaced(node.instance, {Variable(node.variable): value})
    return because(f"Take ${{v}} = {{a}}$. Then {{S}} {outcome}.", v=Variable(node.variable), a=value, S=instance)


def _growth(found: Sequence, is_alone: bool) -> Block:
    growth = found.growth
    if growth.rest:
        words = "obeys a linear recurrence of order at most {r}"
    else:
        words = "is a polynomial of degree at most {d}" + " in each residue class modulo {p}" * (growth.period > 1)
    return paragraph(
        f"As a function of {{n}}, from {{s}} on, {'the' if is_alone else 'one'} quantity {words}.",
        n=listed(dict.fromkeys(found.sizes), " or "),
        s=found.start,
        r=growth.order,
        d=growth.degree,
        p=growth.period,
    )


def _equation(weights: list[int]) -> Node:
    terms = (mul(weight, Variable(f"a_{{j-{lag}}}")) for lag, weight in enumerate(weights, 1))
    return Apply("=", (Variable("a_{j}"), neat(tree(add(*terms)))))


def recurrence(step: Checked) -> Reason:
    def lines() -> Iterator[Block]:
        weights = iter(step["recurrences"])
        identity = Identity(step.step.claim(), lambda _: next(weights, None))
        yield from (_growth(found, len(identity.sequences) == 1) for found in identity.sequences.values())
        for own in (own for own in step["recurrences"] if isinstance(own, list) and 0 < len(own) <= MAX_LISTED):
            words = "Machine check, column by column: the counts $a_j$ for a strip of $j$ columns come to obey {E}."
            yield paragraph(words, E=_equation(own))
        cases = list(identity.cases())
        spans = (say("${a} <= {v} <= {b}$", a=a, v=Variable(v), b=cases[-1][v]) for v, a in cases[0].items())
        yield paragraph(
            "Machine check: the statement holds in the {n} case(s) with {R}.", n=len(cases), R=listed(spans)
        )

    return because(
        "Take the difference of the two sides or, if they are no numbers that should be equal, 0 where the statement "
        "holds and 1 where it fails. From some point on, that obeys a linear recurrence of a known order in each "
        "variable. If it is zero up to there, and then as often as that order, it stays zero."
    ).showing(lines, stands_alone=True)
