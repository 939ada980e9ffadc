"""From the grammar's tree to a claim. Sugar ends here: chains, `within`, decimals, `count`, squares such as `e4`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from lark import Tree

from chess_encodings.errors import BadInput, PastLimit
from prover.kernel.arithmetic import from_text
from prover.kernel.claim import BINDERS, MEMBER_SORTS, SIGNATURES, Apply, Binder, Node, Number, Span, Variable
from prover.kernel.limits import MAX_DEPTH
from prover.kernel.trees import free_variables
from prover.language import arguments, names, ranges, relations
from prover.language.closure import Unbound
from prover.language.definitions import Definition, Use
from prover.language.syntax import ASSOCIATIVE, Syntax, as_cells, bare, is_token, items, joined, kind, refuse, span

_TAKEN = "{} is defined by a 'let', so it cannot be a variable too: rename one of them"


def _not_a_floor(node: Node, bracketed: Syntax) -> Node:
    if isinstance(node, Apply) and node.name == "/":
        raise refuse(
            bracketed, "square brackets round a quotient may group it or round it down: write (...) or floor(...)"
        )
    return node


def _not_a_fractional_part(node: Node, bracketed: Syntax) -> Node:
    r"""`{` only groups, but `\{` is printed."""
    start, end = span(bracketed.children[0])
    if kind(bracketed) == "braces" and end - start > 1 and isinstance(node, Apply) and node.name == "/":
        raise refuse(
            bracketed, "braces round a quotient may group it or take its fractional part: write (x) or x - floor(x)"
        )
    return node


def body_of(definition: Definition, sorts: tuple[str, ...], depth: int = 0) -> tuple[Node, str]:
    """The definition's body and its sort, for parameters of these sorts."""
    if sorts not in definition.bodies:
        if clash := next((name for name in definition.parameters if name in definition.earlier), None):
            raise refuse(definition.syntax, _TAKEN.format(clash))
        reader = Elaborator(dict(zip(definition.parameters, sorts, strict=True)), definition.earlier, depth)
        definition.bodies[sorts] = (body := reader.anything(definition.syntax)), reader.sort(body)
    return definition.bodies[sorts]


class Elaborator:
    def __init__(
        self, scope: dict[str, str], definitions: Mapping[str, Definition], depth: int = 0, is_open: bool = False
    ) -> None:
        """If it `is_open`, a letter with no range is a free variable, and a number unless it is declared."""
        self._is_open = is_open
        self._scope = {name: sort for name, sort in scope.items() if name not in definitions}  # of the bound variables
        self._definitions = definitions
        self._depth = depth

    def __call__(self, syntax: Syntax) -> Node:
        return self.term(syntax)

    @property
    def own_names(self) -> Mapping[str, str]:
        sorts = {name: "function" if d.parameters else body_of(d, ())[1] for name, d in self._definitions.items()}
        return sorts | self._scope

    def anything(self, syntax: Syntax) -> Node:
        """A term where a piece or a board may stand too. A board stands as its set of cells."""
        if kind(syntax) != "braces" and arguments.is_piece(syntax, self):
            return arguments.piece(syntax, self)
        is_product = kind(syntax) == "product" and is_token(syntax.children[1], *self.own_names)  # with a factor x
        return self.term(syntax) if is_product else self._set(syntax)

    def declare(self, syntax: Syntax) -> None:
        """A condition or a hypothesis such as `x in C(8,2)` gives its variable a sort."""
        parts = getattr(syntax := bare(syntax), "children", [])
        if kind(syntax) == "conjunction" or (kind(syntax) == "binary" and parts[1] == "implies"):
            for part in parts[::2] if kind(syntax) == "conjunction" else parts[:1]:
                self.declare(part)
        elif kind(syntax) == "relation" and kind(parts[0]) == "NAME" and parts[1] in ("in", "subset"):
            sort = self.sort(self._set(parts[2]))
            if len(parts[0]) == 1 and parts[0] not in self._definitions and sort in MEMBER_SORTS:
                self._scope[str(parts[0])] = MEMBER_SORTS[sort] if parts[1] == "in" else sort

    def _use(self, token: Syntax, given: list[Syntax], place: Span) -> Node:
        definition = self._definitions[token]
        if len(given) != len(definition.parameters):
            raise BadInput(f"wrong number of arguments: write {token}({', '.join(definition.parameters)})", place)
        args = [self.anything(part) for part in given]
        for at, part in enumerate(given):  # the N of f(N) may be a variable and the knight at once
            if kind(part) == "NAME" and part in names.PIECES.values() and self._scope.get(part) == "number":
                args[at] = args[at] if self._takes_a_number(definition, args, at) else Apply(str(part), (), span(part))
        body, sort = body_of(definition, tuple(map(self.sort, args)), self._depth)
        return Use("let", tuple(args), place, definition=definition, body=body, sort=sort)

    def _takes_a_number(self, definition: Definition, args: list[Node], at: int) -> bool:
        with suppress(BadInput):
            body, _ = body_of(definition, tuple(map(self.sort, args)), self._depth)
            return definition.parameters[at] in free_variables(body)
        return False

    def term(self, syntax: Syntax) -> Node:
        self._depth += 1
        if self._depth > MAX_DEPTH + 20:
            raise PastLimit(f"past the limit of {MAX_DEPTH} levels of nesting", span(syntax))
        node = self._term(syntax)
        self._depth -= 1
        return node

    def _term(self, syntax: Syntax) -> Node:
        place, parts = span(syntax), getattr(syntax, "children", [])
        match kind(syntax):
            case "NUMBER":
                return self._number(syntax)
            case "NUMBERS":
                raise refuse(syntax, "a list of numbers cannot stand here")
            case "NAME":
                return self._name(syntax)
            case "each":
                return self._bind_each("for", syntax)
            case "binder":
                return self._bind(str(parts[0]), parts[1].children, parts[3], place)
            case "binary":
                return Apply(str(parts[1]), (self._operand(parts[0]), self._operand(parts[2])), place)
            case "prefix":
                return Apply("neg" if parts[0] == "-" else "not", (self.term(parts[1]),), place)
            case "disjunction" | "conjunction" | "sum" | "product":
                return self._operators(parts, place)
            case "relation":
                return self._relation(parts, place)
            case "span":
                return Apply("range", (self.term(parts[0]), self.term(parts[2])), place)
            case "conditional":
                return Apply("if", tuple(map(self.term, parts[1::2])), place)
            case "factorial":
                return Apply("factorial" if parts[1] == "!" else "double_factorial", (self._operand(parts[0]),), place)
            case "subscript":
                left, right = self.term(parts[0]), self.term(parts[2])
                if parts[1] != "[" and isinstance(left, Variable) and left.name not in self._scope:
                    raise refuse(syntax, "a variable is one letter, and a cell needs a range, as in 'for x in C(n,k)'")
                if parts[1] != "[" or self.sort(left) != "number":
                    return Apply("coordinate", (left, right), place)
                pages = [str(part) if part == "-" else kind(part) for part in getattr(parts[2], "children", ())]
                if kind(parts[2]) == "NUMBER" or pages == ["NUMBER", "-", "NUMBER"]:
                    raise refuse(parts[2], "this may be a citation or a factor: remove it, or write '*' before the '['")
                return Apply("*", (left, _not_a_floor(right, parts[2])), place)
            case "bars":
                inner = self._set(parts[1]) if kind(parts[1]) == "braces" else self.term(parts[1])
                return Apply("abs" if self.sort(inner) == "number" else "size", (inner,), place)
            case "paper":
                return arguments.paper_form(syntax, self)
            case "big":
                return self._big(syntax)
            case "builder":
                return self._builder("set", syntax)
            case "call" if kind(parts[1]) == "builder" and parts[0] == "min":
                return self._builder("least", parts[1])
            case "call" if kind(parts[1]) == "builder":
                raise refuse(syntax, f"write {parts[0]}(n for n in 1..9 where ...)")
            case "call":
                return self._call(syntax)
        return _not_a_fractional_part(self._bracketed(syntax), syntax)

    def _operand(self, syntax: Syntax) -> Node:
        """Of an operator that binds more tightly than a product. The grammar takes `2[n+1]` for one atom."""
        node = self.term(syntax)
        inner = node.args[0] if kind(syntax) == "prefix" and isinstance(node, Apply) else node
        atom = syntax.children[1] if kind(syntax) == "prefix" else syntax
        if kind(atom) == "subscript" and isinstance(inner, Apply) and inner.name == "*":
            raise refuse(atom, "this may be one operand or two factors: write '*' before the '[', or use '(...)'")
        return node

    def sort(self, node: Node) -> str:
        """A guess that is right for a well-sorted tree, which is enough to read overloaded notation."""
        match node:
            case Variable(name):
                return self._scope.get(name, "number")
            case Use():
                return node.sort
            case Binder():
                return BINDERS[node.kind][1]
            case Apply("if" | "union" | "intersect" | "minus", args):
                return self.sort(args[-1])
            case Apply("set", (first, *_)):
                return self.sort(first) + "s"
            case Apply(name):
                return SIGNATURES[name][0].split()[-1]
        return "number"

    def _number(self, token: Syntax) -> Node:
        if len(token) < 20 and token.isdigit():
            return Number(int(token), span(token))
        integer, _, decimals = token.rstrip("%").partition(".")
        try:
            number = Number(int(from_text(integer + decimals)), span(token))
        except BadInput as error:
            error.span = span(token)
            raise
        places = len(decimals) + 2 * token.endswith("%")
        return Apply("/", (number, Number(10**places)), span(token)) if places else number

    def _name(self, token: Syntax) -> Node:
        name = str(token)
        if name in self._scope:
            return Variable(name, span(token))
        if name in self._definitions:
            return self._use(token, [], span(token))
        if name in ("inf", "undefined"):
            return Apply(name, (), span(token))
        if name == "...":
            raise refuse(token, "'...' could stand for many things: write sum(... for r in 1..7), or diag(0, k)")
        if re.fullmatch(names.SQUARE, name):
            return Apply("cell", (Number(ord(name[0].lower()) - ord("a")), Number(int(name[1:]) - 1)), span(token))
        if len(name) == 1:
            if self._is_open:
                return Variable(name, span(token))
            raise Unbound([name], span(token))
        if name.lower() in names.PIECES:
            raise refuse(token, f"{name} is a piece, and can only be the first argument of a quantity")
        if name in names.FUNCTIONS:
            example = "... for i in 1..n" if name in names.OVER_RANGES else "..."
            raise refuse(token, f"{name} takes its arguments in brackets: write {name}({example})")
        raise refuse(
            token, f"unknown name '{name[:40]}'{names.suggestion(name, [*names.FUNCTIONS, *self._definitions])}"
        )

    def _bracketed(self, syntax: Syntax) -> Node:
        given = items(syntax)
        if kind(syntax) == "braces" and len(given) == 1 and kind(given[0]) == "each":
            return self._bind_each("set", given[0])
        if kind(syntax) == "braces" and any(is_token(item, "...") for item in given):
            return ranges.elided(given, self.term)
        nodes = tuple(map(self.term, given))
        if len(nodes) == 1 and (kind(syntax) == "group" or self.sort(nodes[0]) != "cell"):
            return _not_a_floor(nodes[0], syntax) if kind(syntax) == "brackets" else nodes[0]
        return Apply({"group": "cell", "braces": "set", "brackets": "path"}[kind(syntax)], nodes, span(syntax))

    def _set(self, syntax: Syntax) -> Node:
        """A term where a set is due, so that `{3}` is not just a 3 in braces."""
        if kind(syntax) == "product" and (board := arguments.named_board(syntax, self)):
            return as_cells(board, span(syntax))
        listed = items(syntax) if kind(syntax) == "braces" else []
        if any(arguments.is_piece(item, self) for item in listed) and "NUMBER" not in map(kind, listed):
            return Apply("set", tuple(arguments.piece(item, self) for item in listed), span(syntax))
        node = self._bracketed(syntax) if listed else self.term(syntax)
        return Apply("set", (node,), span(syntax)) if listed and self.sort(node) in ("number", "piece") else node

    def _operators(self, parts: list[Syntax], place: Span) -> Node:
        """A run of operands from the left. Two operands with no operator between them multiply."""
        of_sets = any(is_token(part, "union", "minus", "intersect") for part in parts)
        read = self._set if of_sets else self.term
        name, operands, operator = "", [read(parts[0])], "*"
        for before, part in pairwise(parts):
            if kind(part) in ("OR", "AND", "PLUS", "MINUS", "TIMES"):
                if part == "|":
                    raise refuse(part, "'|' joins pieces; for statements write 'or'")
                operator = "*" if part == "×" else str(part)
                continue
            if kind(part) == "NUMBER" and kind(before) == "NAME":
                raise refuse(part, "an operator is missing before this number")
            if operator == "-" and self.sort(operands[0]) in ("cells", "numbers"):
                operator = "minus"
            operand = {"minus": self._set, "/": self._operand, "mod": self._operand}.get(operator, read)(part)
            if operator == "-":
                operator, operand = "+", Apply("neg", (operand,), span(part))
            if operator != name or name not in ASSOCIATIVE:
                left = Apply(name, tuple(operands), (span(parts[0])[0], span(before)[0])) if name else operands[0]
                extends = operator in ASSOCIATIVE and isinstance(left, Apply) and left.name == operator
                operands = list(left.args) if extends and isinstance(left, Apply) else [left]
            operands.append(operand)
            name, operator = operator, "*"
        return Apply(name, tuple(operands), place)

    def _relation(self, parts: list[Syntax], place: Span) -> Node:
        if len(parts) == 5 and kind(parts[3]) == "WITHIN" and parts[1] == "=":
            return relations.tolerance(self.term(parts[0]), self.term(parts[2]), self.term(parts[4]), place)
        if len(parts) == 6 and kind(parts[3]) == "MODULO" and parts[1] in ("=", "≡"):
            return relations.congruence(parts[1], self.term(parts[0]), self.term(parts[2]), self.term(parts[4]), place)
        links = []
        for first, relation, second in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            if kind(relation) != "RELATION":
                raise refuse(relation, "this goes with one equation, as in 'a = b within 0.1%' or 'a = b (mod 3)'")
            left = self._set(first) if relation.endswith("set") else self.term(first)
            is_set = relation in relations.OF_SETS or self.sort(left) in ("cells", "numbers")
            right = self._set(second) if is_set else self.term(second)
            if relation in ("=", "!=") and self.sort(right) == "numbers":
                left = Apply("set", (left,), span(first)) if kind(first) == "braces" and not is_set else left
            links.append(relations.link(relation, left, right, (span(first)[0], span(second)[1])))
        return links[0] if len(links) == 1 else Apply("and", tuple(links), place)

    def _call(self, syntax: Syntax) -> Node:
        name, given, place = str(syntax.children[0]), items(syntax.children[1]), span(syntax)
        if name in self._definitions and self._definitions[name].parameters:
            return self._use(syntax.children[0], given, place)
        if name in names.ON_BOARDS:
            return arguments.long_form(syntax, self)
        if board := arguments.named_board(syntax, self):
            return as_cells(board, place)
        if name in names.OVER_RANGES and len(given) == 1 and kind(given[0]) == "each":
            return self._bind_each(names.OVER_RANGES[name], given[0])
        if name in names.PLAIN:
            return Apply(name, tuple(map(self._set if name == "size" else self.term, given)), place)
        if name in names.OVER_RANGES:
            raise refuse(syntax, f"write {name}(... {'as k -> inf' if name == 'limit' else 'for r in 1..7'})")
        if name in names.FUNCTIONS:
            raise refuse(syntax, f"{name}(...) can only be an argument of a quantity")
        hint = names.suggestion(name, [*names.FUNCTIONS, *self._definitions])
        raise refuse(syntax.children[0], f"unknown function '{name[:40]}'{hint}")

    def _big(self, syntax: Syntax) -> Node:
        """A sum, a product or a limit with its range in scripts."""
        sign, scripts = syntax.children[0], arguments.scripts_of(syntax.children[1])
        binder, below = {"∑": "sum", "∏": "product"}.get(sign, "limit"), bare(scripts.get("_", sign))
        if "^" not in scripts:
            return self._bind(binder, [below], syntax.children[2], span(syntax))
        if kind(below) != "relation" or below.children[1] != "=" or len(below.children) != 3:
            raise refuse(below, "expected a start, such as r=1")
        variable, equals, start = below.children
        between = Tree("span", [start, equals, scripts["^"]], below.meta)
        return self._bind(
            binder, [Tree("relation", [variable, equals, between], below.meta)], syntax.children[2], span(syntax)
        )

    def _builder(self, binder: str, syntax: Syntax) -> Node:
        """`{x in A : S}`, or its least member."""
        node = self._bind("least", [syntax.children[1]], syntax.children[3], span(syntax))
        if binder == "least" or not isinstance(node, Binder):
            return node
        return replace(node, kind="union", where=node.body, body=Apply("set", (Variable(node.variable),), node.span))

    def _bind_each(self, binder: str, each: Syntax) -> Node:
        ranges.check_for(each)
        return self._bind(binder, each.children[2].children, each.children[0], span(each))

    def _bind(self, binder: str, parts: list[Syntax], body: Syntax, place: Span) -> Node:
        """`parts` are ranges between commas, and perhaps `up to symmetry`, and a `where` with its condition."""
        outer, domains, up_to = dict(self._scope), [], [part for part in parts if kind(part) == "UPTO"]
        if up_to and binder != "count":
            raise refuse(up_to[0], "'up to symmetry' goes with a count of the subsets of one board")
        parts = [part for part in parts if kind(part) != "UPTO"]
        if binder != "limit":
            ranges.check_no_arrow(parts)
        condition = parts[-1] if len(parts) > 1 and kind(parts[-2]) == "WHERE" else None
        for variable, domain in ranges.domains(
            parts[: -2 if condition is not None else None : 2], self.term, self._set
        ):
            if variable in self._definitions:
                raise BadInput(_TAKEN.format(variable), domain.span)
            domains.append((variable, domain))
            self._scope[variable] = MEMBER_SORTS.get(self.sort(domain), "number")
        if len(domains) > 1 and binder in ("least", "limit", "cell"):
            raise BadInput(f"'{binder}' takes one variable", place)
        where = None if condition is None else self.term(condition)
        node = self.term(body)
        if binder == "count":
            binder = "orbit_count" if up_to else "sum"
            node, where = Number(1), joined("and", where, node, place) if where else node
        elif binder == "set":
            binder, node = "union", Apply("set", (node,), node.span)
        self._scope = outer
        for variable, domain in reversed(domains):
            node, where = Binder(binder, variable, domain, where, node, place), None
        return node
