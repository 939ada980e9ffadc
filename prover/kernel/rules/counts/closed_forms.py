"""SCAFFOLD, to be replaced by the lemmas."""

from importlib import import_module
from typing import Any

from prover.kernel.claim import Apply, Node, Number
from prover.kernel.step import as_integer, require


def instance(quantity: Apply, data: Any) -> tuple[Node, Node]:
    """(condition, value): wherever the quantity is well formed and the condition holds, the quantity equals the value.

    The value may be the tree `inf`. With nothing to ask, the condition is `0 = 0`. `data["lemma"]` is the lemma's name.
    """
    require(isinstance(data, dict), "the lemma is malformed")
    forms = import_module("prover.search.counts.derivation").closed_forms(quantity)
    form = forms[as_integer(data.get("form"), 0, len(forms) - 1)]
    return form.valid or Apply("=", (Number(0), Number(0))), form.low
