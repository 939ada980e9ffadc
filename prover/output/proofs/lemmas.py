"""The step `lemma_proof` in words. The proof is replayed, so that each lemma appears with its terms."""

import json
from typing import Any

from prover.kernel.arithmetic import from_text
from prover.kernel.claim import Apply, Binder, Node, literal, sort_of
from prover.kernel.codec import decode_piece
from prover.kernel.ledger import LedgerView
from prover.kernel.printer import text
from prover.kernel.rules.lemmas import conclude
from prover.kernel.rules.lemmas.base_cases import Prefix
from prover.kernel.rules.lemmas.replay import Replay, applied, cited
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.rules.question import Question
from prover.kernel.rules.terms import ALWAYS, tree
from prover.kernel.step import Step
from prover.kernel.trees import mentions_pieces
from prover.output.proofs import counts, theorems

MAX_LINES = 200


class _Narrator(Replay):
    """The step has been checked, so its facts and its arithmetic are taken on trust."""

    def __init__(self) -> None:
        super().__init__(LedgerView(), iter(()))
        self.lines: list[str] = []
        self._depth = 0

    def _say(self, line: str) -> None:
        self.lines.append("  " * self._depth + line)

    def discharge(self, scope: Scope, statement: Node) -> None:
        pass

    def shows(self, node: Node, scope: Scope, proof: Any) -> None:
        if proof[0] == "fact":
            if isinstance(node, Binder) and self._depth:
                self._say(f"An earlier step gives {text(node)}.")
            return
        heading, start = _heading(node, scope, proof), len(self.lines)
        if heading:
            self._say(heading)
        self._depth += bool(heading)
        super().shows(node, scope, proof)
        self._depth -= bool(heading)
        if heading and len(self.lines) == start + 1 and proof[0] == "below":
            del self.lines[start]  # only that a term has a value

    def quantity(self, question: Question, upper: bool, scope: Scope, proof: Any) -> Node:
        subject, relation = text(question.node()), "<=" if upper else ">="
        if proof[0] == "fact":
            self._say(f"An earlier step gives {subject} {relation} {proof[1]}.")
            return literal(from_text(proof[1]))
        if proof[0] != "lemma":
            return super().quantity(question, upper, scope, proof)
        _, name, witness, *_ = proof
        stated = cited(question, name, witness, scope)
        term = tree(stated.high if upper else stated.low)
        condition = "" if stated.condition == ALWAYS else f", since {text(stated.condition)}"
        if name == "closed_form":
            why = counts.reason(question.kind, witness[0])
            self._say(f'By "{witness[0]["lemma"]}", {subject} = {text(term)}{condition}: {why}')
        else:
            self._say(f"By the lemma {_citation(name, witness)}, {subject} {relation} {text(term)}{condition}.")
        self._depth += 1
        bound = super().quantity(question, upper, scope, proof)
        if bound != term:
            self._say(f"So {subject} {relation} {text(bound)}.")
        self._depth -= 1
        return bound

    def bound(self, term: Node, upper: bool, scope: Scope, proof: Any) -> Node:
        if proof[0] != "theorem":
            return super().bound(term, upper, scope, proof)
        _, name, witness, condition, inner = proof
        stated = applied(term, name, witness, scope)
        end = tree(stated.high if upper else stated.low)
        sorts = {span.variable: "number" for span in scope.spans} | {cell[0]: "cell" for cell in scope.cells}
        if sort_of(term, sorts) == "truth":
            conclusion = f"{text(term)} {'fails' if upper else 'holds'}"
        else:
            conclusion = f"{text(term)} {'<=' if upper else '>='} {text(end)}"
        self._say(f"By the theorem {name}, {conclusion}. {theorems.reason(name, witness, scope)}")
        self._depth += 1
        self.shows(stated.condition, scope, condition)
        bound = self.bound(end, upper, scope, inner)
        self._depth -= 1
        return bound

    def value(self, term: Node, scope: Scope, proof: Any) -> Node:
        """A closed form is both bounds, and is told once."""
        start = len(self.lines)
        value = super().value(term, scope, proof)
        told, half = self.lines[start:], (len(self.lines) - start) // 2
        if told[:half] == told[half:]:
            del self.lines[start + half :]
        return value


def _heading(node: Node, scope: Scope, proof: Any) -> str | None:
    where = f" where {' and '.join(map(text, scope.assumptions))}" if scope.assumptions else ""
    match proof[0]:
        case "below" | "values" | "predicate":
            return f"To show {text(node)}{where}:"
        case "name":
            return f'To show {text(node)}, take a distance in it to be inf, or else "distance {len(scope.values) + 1}":'
        case "absurd":
            named, value = scope.values[proof[1]]
            return f"{text(named.node())} = {text(value)} is impossible:"
        case "all" if isinstance(node, Apply) and node.name in ("subset", "legal") and mentions_pieces(node):
            return f"The pieces' rules give {text(node)}."
        case "all" if isinstance(node, Apply) and node.name == "=" and getattr(node.args[0], "name", "") == "intersect":
            return f"The pieces share no move, so {text(node)}."
    return None


def _citation(name: str, witness: list[Any]) -> str:
    shown = [str(decode_piece(x)) if (name, at) == ("projection", 0) else json.dumps(x) for at, x in enumerate(witness)]
    numbers = ", ".join(part for part in shown if part != "null" and name != "comparison")
    return f"{name}({numbers})" if numbers else name


def describe(step: Step) -> list[str]:
    """The lines of a checked step's proof. Leading spaces show its structure."""
    narrator, lines = _Narrator(), []
    conclude(narrator, step)
    if isinstance(node := step.subject, Binder) and node.kind == "limit":
        lines.append(f"From {node.variable} = {step.data['start']} on, the term is between two bounds with this limit.")
    elif isinstance(node, Binder) and (prefix := Prefix.of(node)).lows != step.data["starts"]:
        starts = zip(prefix.variables, prefix.lows, step.data["starts"], strict=True)
        cases = " or ".join(f"{name} < {start}" for name, low, start in starts if low < start)
        lines.append(f"The cases with {cases} are established by earlier steps.")
    lines += narrator.lines[:MAX_LINES]
    if len(narrator.lines) > MAX_LINES:
        lines.append(f"There are {len(narrator.lines) - MAX_LINES:,} more such lines.")
    if proofs := step.data["arithmetic"]:
        size = len(json.dumps(proofs))
        lines.append(f"The rest is exact arithmetic: {len(proofs)} statements, with proofs of {size:,} characters.")
    return lines
