"""A finite `for` as consecutive parts, and their findings as one. `parts_of` and `join` are jobs."""

import io
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import islice

from chess_encodings.errors import BadInput, TooLarge
from prover.backends import core
from prover.batch.jobs import Finding, packed
from prover.faults import Fault
from prover.kernel import sets
from prover.kernel.arithmetic import Undecided
from prover.kernel.certificate import Certificate, NotACertificate, opened, replay
from prover.kernel.claim import Apply, Binder, Bindings, Node, literal
from prover.kernel.evaluate import Evaluator
from prover.kernel.printer import text
from prover.kernel.query import is_over_sets
from prover.kernel.step import Rejected, Step
from prover.language import parse, read
from prover.search import tuning
from prover.search.portfolio.naming import named

MAX_LISTED = 5000  # members of a set that is shared out; a range needs no list


def parts_of(statement: str, wanted: int) -> list[Node]:
    """About so many statements, in the order of the cases, whose conjunction is this one."""
    return list(_parts(parse(statement), {}, wanted))


def _parts(node: Node, bindings: Bindings, wanted: int) -> Iterator[Node]:
    domain = _finite_domain(node, bindings) if wanted > 1 else None
    if domain is None or not isinstance(node, Binder):
        yield node
        return
    size, members = int(sets.size(domain)), sets.members(domain)
    count = min(size, wanted)
    for number in range(count):
        group = list(islice(members, size * (number + 1) // count - size * number // count))
        ends = literal(group[0]), literal(group[-1])
        narrowed = Apply("range", ends) if isinstance(domain, sets.Range) else Apply("set", tuple(map(literal, group)))
        for body in _parts(node.body, {**bindings, node.variable: group[0]}, wanted // size):
            yield replace(node, domain=narrowed, body=body)


def _finite_domain(node: Node, bindings: Bindings) -> sets.Set | None:
    """None for a range so wide that an argument may settle it whole, and for one that only a search can find."""
    if isinstance(node, Binder) and node.kind == "for" and not is_over_sets(node):
        with suppress(Undecided, BadInput, TooLarge):
            domain: sets.Set = Evaluator().exact(node.domain, bindings)
            most = tuning.Quantifiers.wide_range if isinstance(domain, sets.Range) else MAX_LISTED
            if 0 < sets.size(domain) <= most:
                return domain
    return None


def join(statement: str, findings: Sequence[Finding], compiled: bool = True) -> Finding:
    """From the findings of the parts in order, up to the first that is refuted. The kernel replays a verdict."""
    reading, last = read(statement), findings[-1]
    open_parts = [finding for finding in findings if finding.certificate is None]
    is_decided = last.verdict == "refuted" or not open_parts
    leading = last if is_decided else open_parts[0]
    fields = {**leading.fields, "statement": reading.text()}
    fields.pop("compiled", None)
    if reading.definitions:
        fields |= {"definitions": reading.definitions, "expanded": text(reading.claim)}
    if leading.verdict == "error":
        return Finding({**fields, "statement": statement})
    for key in ("engines", "notes"):
        fields[key] = list(dict.fromkeys(item for finding in findings for item in finding.fields.get(key, ())))
    fields["engines"] = [name for name in fields["engines"] if name != "arithmetic"] or ["arithmetic"]
    fields["notes"].append("its cases were shared among the workers")
    if not is_decided:
        return Finding({**fields, "verdict": "unknown"}, by_accident=any(finding.by_accident for finding in open_parts))
    if open_parts:
        fields["counterexample"] = {**fields["counterexample"], "first": False}
    with ExitStack() as stack:
        steps: dict[object, Step] = {}  # facts only accumulate, so one that two parts share is needed once
        try:
            for finding in findings:
                if finding.certificate is not None:
                    for step in stack.enter_context(opened(io.BytesIO(finding.certificate))).steps:
                        steps.setdefault((step.rule, step.subject, step.bounds), step)
            certificate = named(Certificate(reading.claim, last.verdict, tuple(steps.values())), reading)
            with core.using(compiled) as used:
                replay(certificate)
        except (Rejected, NotACertificate) as error:
            raise Fault(f"the kernel rejected the certificate: {error}") from None
        return Finding(
            fields | {"evidence": "certified"} | ({"compiled": sorted(used)} if used else {}), packed(certificate)
        )
