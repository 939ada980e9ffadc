"""What a tactic is, and what the portfolio offers it.

A tactic is one way to work towards a goal. To add one, put it in its module's `TACTICS`, and list that module in
`tuning.order`. `distance.template_enumeration` is a short example.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from chess_encodings.cnf.formula import Formula
from chess_encodings.linear import Program
from chess_encodings.model.board import BOX
from prover.kernel.arithmetic import Interval
from prover.kernel.claim import Binder, Bindings, Node
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query
from prover.kernel.step import Step

if TYPE_CHECKING:
    import typing_extensions

    Q = typing_extensions.TypeVar("Q", bound=Quantity | Query, default=Quantity, covariant=True)
else:
    Q = TypeVar("Q")

Target = Quantity | Query
SEARCH_ENGINES = ("sweep", "sat", "cpsat")
QUERIES = "queries"
DELEGATES = 0.0  # the cost of a tactic that only poses other goals; `tuning.order` says when it gets its turn


@dataclass(frozen=True)
class Goal(Generic[Q]):
    """Decide whether the quantity is at most `threshold`, or with None find its value.

    A predicate has the value 1 or 0, so its threshold is 0.

    >>> from chess_encodings.model.pieces import Piece
    >>> from prover.kernel.quantities import DIAMETER
    >>> goal = Goal(Quantity(DIAMETER, Piece("N"), (8, 8)), 5)
    >>> goal.is_met(Interval(5, 7)), goal.is_met(Interval(6, 7))
    (False, True)
    """

    quantity: Q
    threshold: int | None

    def is_met(self, bounds: Interval) -> bool:
        return bounds.is_point or (self.threshold is not None and not bounds.low <= self.threshold < bounds.high)


class ProofContext(Protocol):
    """A tactic's view of the proof in progress. Solvers are called through `prover.backends.process`."""

    @property
    def ledger(self) -> LedgerView: ...

    @property
    def trust_solver(self) -> bool: ...

    @property
    def evaluator(self) -> Evaluator:
        """One that goes and proves the facts that it lacks."""

    @property
    def named_distances(self) -> Collection[Quantity]:
        """The latest distances that the statement itself has asked about."""

    def bounds(self, quantity: Target) -> Interval:
        """What is established so far."""

    def admit(self, step: Step) -> None:
        """Have the kernel check a step. If it does not pass, that is a Fault."""

    def settle(self, goal: Goal[Target], engines: Collection[str] | None = None) -> bool:
        """Work on another goal, by these search engines or else the user's. False if every tactic gave up."""

    def report(self, quantity: Target, bounds: Interval, engine: str) -> bool:
        """Record a solver's unchecked answer. True if the user trusts it, so that no proof is needed."""

    def certify(self, quantity: Target, bounds: Interval, engine: str) -> bool:
        """Report a solver's answer, and have the other engines prove it. If they disprove it, that is a Fault."""

    def truth(self, node: Node, bindings: Bindings) -> bool | None:
        """Decide a statement by all means, so that the kernel's evaluator can then decide it from the ledger."""

    def value(self, node: Node, bindings: Bindings) -> Any:
        """Likewise for an expression. The result may be an Interval, or the call may raise Undecided."""

    def decide_by_case(self, node: Binder, member: Any, first: bool) -> None:
        """Admit the `case` step for a binder with no free variable. `first` says that no earlier member would do."""

    def credit(self, engine: str) -> None:
        """Name a further engine that did work."""

    def note(self, remark: str) -> None:
        """Tell the user something beside the verdict."""

    def stopped_at(self, quantity: Target, method: str, progress: str) -> None:
        """Say how far a method got. The user is told if the quantity stays open."""

    def progress(self, activity: str) -> None: ...


@dataclass(frozen=True)
class Instance:
    """A problem to export. If it has no solution, the quantity is at most the goal's threshold, or else above it."""

    problem: Formula | Program
    unsatisfiable_means_at_most: bool
    exact: bool  # whether a solution shows the opposite
    description: str


@dataclass(frozen=True)
class Style:
    """What the reader of an exported problem wants."""

    keeps_symmetries: bool = False
    is_linear: bool = False  # whether the format takes linear rows


SYMMETRY_WARNING = (
    "WARNING: symmetries are broken, so only some mirror images of a solution are solutions here. Before you count "
    "solutions or add constraints, export again with --keep-symmetries"
)


@dataclass(frozen=True)
class Tactic:
    """`cost` quickly estimates seconds. It gives None if the tactic does not apply, or raises TooLarge to say why not.

    Do not bend the estimate to change the tactic's turn: state a preference in `tuning.order`.
    `run` admits what it can prove, and returns. It may be stopped at any `tick`, and run again with more time.
    An engine outside SEARCH_ENGINES, such as "argument", runs whichever engine the user names. The exception is
    "heuristic", which is a search of its own and so runs under `auto` only. `instance` builds a problem for export.
    The tactic is offered only the quantities on the kinds of board in `boards`, and queries if that has QUERIES.
    """

    name: str
    engine: str
    cost: Callable[[Goal[Any], ProofContext], float | None]
    run: Callable[[Goal[Any], ProofContext], None]
    instance: Callable[[Goal[Any], Style], Instance | None] | None = None
    boards: Collection[str] = (BOX,)

    def takes(self, target: Target) -> bool:
        return (QUERIES if isinstance(target, Query) else target.board.kind) in self.boards


def on_boards(boards: Collection[str], *tactics: Tactic) -> tuple[Tactic, ...]:
    return tuple(replace(tactic, boards=boards) for tactic in tactics)


@dataclass(frozen=True)
class ClaimTactic:
    """For a binder with no free variable that is a limit, or has an unbounded or wide range. Lower ranks go first.

    `run` admits a step about that binder, or does nothing. It credits its own engine.
    """

    name: str
    rank: int
    run: Callable[[Binder, ProofContext], None]
