"""From a sentence's clauses to one claim. The parser comes here with a text that the grammar alone refuses."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from chess_encodings.errors import BadInput
from prover.kernel.claim import Node, Variable, sort_of
from prover.kernel.trees import conjuncts, free_variables
from prover.language.closure import all_of, closed, own_conditions
from prover.language.conditions import conditions_of
from prover.language.definitions import Definition, expanded
from prover.language.elaborate import Elaborator
from prover.language.phrases import Tokens, letters
from prover.language.sense import check_cases, check_sense
from prover.language.sentences import clauses_of
from prover.language.syntax import Syntax


def claim_of(
    tokens: Tokens,
    assumptions: Sequence[Tokens],
    definitions: Mapping[str, Definition],
    syntax_of: Callable[[Tokens], Syntax],
) -> Node | None:
    """None if it is a term, and no statement."""
    reader = Elaborator({}, definitions, is_open=True)

    def read(texts: Sequence[Tokens]) -> list[Node]:
        trees = list(map(syntax_of, texts))
        for tree in trees:
            reader.declare(tree)
        nodes = list(map(reader.term, trees))
        for text, node in zip(texts, nodes, strict=True):
            sorts = {name: reader.sort(Variable(name)) for name in letters(text)}
            if "piece" not in sorts.values():  # `X in {K, N}` is a range, but no statement
                sort_of(expanded(node) if definitions else node, sorts)
        return nodes

    assumed = [list(conjuncts(read(conditions_of(assumption)))) for assumption in assumptions]
    clauses = clauses_of(tokens, [name for name, definition in definitions.items() if definition.parameters])
    parts = [read([*clause.conditions, clause.tokens]) for clause in clauses]
    for node in (node for nodes in (*assumed, *parts) for node in nodes if reader.sort(node) != "truth"):
        if parts == [[node]]:
            return None
        raise BadInput("expected a statement here, and this is a term", node.span)
    own = [own_conditions(nodes[-1])[0] for nodes in parts]
    for *conditions, claim in parts:
        hypotheses, rest = own_conditions(expanded(claim))
        check_sense(rest, [*map(expanded, conditions), *hypotheses])

    def group_of(at: int) -> tuple[list[Node], int | None]:
        """Neighbours under the same conditions share one `for`. A claim with hypotheses of its own stands alone."""
        return parts[at][:-1], at if own[at] else None

    claims, ranged_earlier = [], set[str]()
    for (conditions, _), run in groupby(range(len(parts)), group_of):
        places = list(run)
        claim, by_assumption = closed(all_of([parts[at][-1] for at in places]), conditions, assumed)
        if name := min(by_assumption & ranged_earlier, default=None):
            cause = (
                f"the range of {name} here may be the one before, or the assumed one: give it, or write two statements"
            )
            raise BadInput(cause, parts[places[0]][-1].span)
        is_parted = all(clause.follows_and for clause in clauses[places[-1] + 1 :][:1])
        may_go_on = own[places[0]] if is_parted else own[places[0]] + conditions
        ranged_earlier |= {name for condition in may_go_on for name in free_variables(condition)} - by_assumption
        check_cases(expanded(claim))
        claims.append(claim)
    return all_of(claims)
