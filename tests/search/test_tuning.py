"""The table of tuning: its ranges, its reach, and that no certificate depends on it."""

import math
import re
import subprocess
import sys
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import pytest

import forging
import prover
import trusted
from chess_encodings.model.pieces import Piece
from prover.backends import process
from prover.kernel.quantities import DIAMETER, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules import CHECKERS
from prover.search import tuning
from prover.search.portfolio import registry
from prover.search.portfolio.searcher import Searcher
from prover.search.tactic import Goal
from prover.search.tuning.option import Group
from prover.search.tuning.order import TACTIC_MODULES

SOURCE = Path(prover.__file__).parent
STORED = Path(__file__).parents[1] / "certificates"
GROUPS = Group.__subclasses__()


@pytest.mark.parametrize("value", [0, 101, 2.5, True, "3", None, math.nan])
def test_a_value_out_of_range_is_refused(value):
    with (
        pytest.raises(ValueError, match=r"Covers\.most_moves must be a whole number from 1 to 100"),
        tuning.override(tuning.Covers, centres=1, most_moves=value),
    ):
        pass
    assert (tuning.Covers.centres, tuning.Covers.most_moves) == (6, 64)


def test_an_infinite_value_or_a_misspelt_name_is_refused():
    with pytest.raises(ValueError, match="finite"):
        tuning.Planner.least_slice = math.inf
    with pytest.raises(AttributeError, match="no option 'centers'"):
        tuning.Covers.centers = 3


def test_an_override_reaches_the_workers_and_ends_with_its_block():
    def in_a_worker():
        return process.call(eval, "__import__('importlib').import_module('prover.search.tuning').Covers.centres")

    assert in_a_worker() == 6
    with tuning.override(tuning.Covers, centres=2), tuning.override(tuning.Tours, pivots=1):
        assert in_a_worker() == tuning.Covers.centres == 2
    assert in_a_worker() == tuning.Covers.centres == 6


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group.__name__)
def test_every_option_is_read(group):
    readers = [text for path in SOURCE.rglob("*.py") if f"{group.__name__}" in (text := path.read_text())]
    for name in group.options:
        assert any(re.search(rf"\b({group.__name__}|options)\.{name}\b", text) for text in readers), name


def test_the_order_lists_every_module_with_tactics_and_names_only_tactics_that_exist():
    search = SOURCE / "search"
    with_tactics = [path for path in search.rglob("*.py") if re.search(r"(?m)^(CLAIM_)?TACTICS\b", path.read_text())]
    assert {".".join(path.relative_to(search).with_suffix("").parts) for path in with_tactics} == set(TACTIC_MODULES)
    for module, preferences in TACTIC_MODULES.items():
        own = getattr(import_module(f"prover.search.{module}"), "TACTICS", ())
        assert {used for tactic in own for used in registry.tactics()[tactic]} == set(preferences), module


def test_a_preference_changes_the_priority_and_leaves_the_estimate():
    context, named = Searcher("auto", trust_solver=False), {tactic.name: tactic for tactic in registry.tactics()}
    goal = Goal(Quantity(DIAMETER, Piece("N"), (8,) * 20), None)
    assert named["pigeonhole"].cost(goal, context) == named["blocks"].cost(goal, context)

    def priority(name, goal):
        return registry.priority(named[name], registry.tactics()[named[name]], goal, context)

    assert priority("pigeonhole", goal) < priority("blocks", goal)
    assert priority("pigeonhole", Goal(goal.quantity.sibling(RADIUS), None)) is None


def test_the_kernel_imports_no_tuning():
    assert not [file for file in trusted.trusted_files()[0] if SOURCE / "search" in file.parents]
    script = "import sys; from prover.kernel.rules import CHECKERS as C; [C[r] for r in C]; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "prover.kernel.rules.distance.covers" in loaded
    assert not [name for name in loaded if "tuning" in name]


@pytest.mark.parametrize("extreme", [lambda o: o.low, lambda o: min(o.high, 10**15)], ids=["least", "greatest"])
def test_no_tuning_changes_which_stored_certificates_verify(extreme):
    with ExitStack() as stack:
        for group in GROUPS:
            stack.enter_context(tuning.override(group, **{name: extreme(o) for name, o in group.options.items()}))
        for rule in CHECKERS:
            manifest, files = forging.unpack(STORED / f"{rule}.zip")
            assert forging.status(manifest, files) == "accepted", rule
            opposite = {"proved": "refuted", "refuted": "proved"}[manifest["verdict"]]
            assert forging.status({**manifest, "verdict": opposite}, files) == "rejected", rule
