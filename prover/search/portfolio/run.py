"""One statement or expression, from its text to its outcome."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model import catalogue
from prover.backends import core, external, hardware
from prover.faults import Fault
from prover.files import FilePath, check_writable
from prover.kernel import sets
from prover.kernel.arithmetic import INF, Interval, Undecided, to_text, widen
from prover.kernel.certificate import Certificate, replay, verdict_of
from prover.kernel.claim import SIGNATURES, Apply, Binder, Node, literal, sort_of, walk
from prover.kernel.evaluate import Evaluator
from prover.kernel.limits import MAX_NODES
from prover.kernel.printer import text
from prover.kernel.step import Rejected
from prover.kernel.validation import VACUOUS, has_a_case, validate
from prover.language import Reading, pointing_into, read
from prover.search.portfolio import conventions, examples, listing
from prover.search.portfolio.elaboration import replay_with
from prover.search.portfolio.naming import reading_of, with_names
from prover.search.portfolio.outcome import Options, Outcome
from prover.search.portfolio.searcher import Searcher
from prover.search.portfolio.trace import REPORTED, ProofTrace, evidence_of
from prover.search.portfolio.values import bounds_text, quantity_text, value_text

GRACE_SECONDS = 0.4  # past the deadline, to describe a verdict that came just in time
MAX_BOUNDS = 8
Source = str | Node


def with_checkpoint(options: Options, folder: FilePath | None, text: str) -> Options:
    """The folder is made now, so that a fault shows before the work starts."""
    if folder is None:
        return options
    from prover.search.portfolio.checkpoint import Shelf

    Path(folder).mkdir(parents=True, exist_ok=True)
    check_writable(Path(folder) / "-")
    return replace(options, checkpoint=Shelf.of(folder, text))


def check(statement: Source, options: Options) -> Outcome:
    """Decide a statement, given as text or as a tree with no free variable."""
    return _run(statement, options, _statement_claim)


def value(expression: Source, options: Options) -> Outcome:
    """Find a value. What is certified is the statement `expression = value`."""
    return _run(expression, options, _value_claim)


def _statement_claim(searcher: Searcher, node: Node) -> Node | None:
    if sort_of(node) != "truth":
        raise BadInput("this is an expression, not a statement: compare it with something, or use 'value'", node.span)
    validate(node)
    return None if searcher.decide(node) is None else node


def _value_claim(searcher: Searcher, node: Node) -> Node | None:
    if sort_of(node) not in ("number", "cell", "cells", "numbers"):
        raise BadInput("this is a statement, not an expression: use 'check'", node.span)
    validate(node)
    with suppress(Undecided):
        found = searcher.value(node, {})
        if isinstance(found, sets.Range | sets.AllCells | frozenset):
            found = sets.listed(found)
            if sum(len(member) + 1 if isinstance(member, tuple) else 1 for member in found) > MAX_NODES // 2:
                raise TooLarge("the set is too large to write out; ask for its size")
        if not isinstance(found, Interval):
            return Apply("=", (node, literal(found)))
    return None


def _run(source: Source, options: Options, find_claim: Callable[[Searcher, Node], Node | None]) -> Outcome:
    start = time.monotonic()
    with pointing_into(source):
        try:
            with clock.until(start + options.seconds + GRACE_SECONDS):
                reading = read(source) if isinstance(source, str) else Reading.plain(source)
                node = reading.claim
        except clock.OutOfTime:
            reason = f"the time limit of {options.timeout:g} s was reached while the statement was being read"
            return Outcome(str(source), "unknown", "none", [], round(time.monotonic() - start, 4), reason=reason)
        with (
            clock.until(start + options.seconds),
            external.using(options.sat_solver),
            hardware.on_cores(options.cores),
            core.using(options.compiled) as used,
        ):
            searcher = Searcher(options.engine, options.trust_solver, options.progress, node)
            try:
                if options.all_counterexamples:
                    listing.check_listable(searcher, node)
                with _checkpointed(searcher, options):
                    claim = find_claim(searcher, node)
                fields = _unknown(searcher, options, None) if claim is None else _verdict(searcher, claim, node)
                if options.all_counterexamples and "counterexample" in fields:
                    fields["counterexample"] |= listing.all_counterexamples(searcher, node)
            except clock.OutOfTime:
                fields = _unknown(searcher, options, f"the time limit of {options.timeout:g} s was reached")
            except (TooLarge, MemoryError) as error:
                fields = _unknown(searcher, options, str(error) or "out of memory")
        if fields["verdict"] == "unknown" and sort_of(node) == "number":
            with clock.until(time.monotonic() + GRACE_SECONDS), suppress(clock.OutOfTime, Undecided, TooLarge):
                known = widen(Evaluator(searcher.ledger).value(node, {}))
                fields["between"] = [to_text(known.low), to_text(known.high)]
    outcome = Outcome(
        text(node),
        engines=list(searcher.engines) or ["arithmetic"],
        seconds=round(time.monotonic() - start, 4),
        pieces=rules_in_words(node),
        notes=[*searcher.notes, *(stop for stop in searcher.planner.stops if stop not in fields.get("reason", ""))],
        compiled=sorted(used),
        _had_accident=any(searcher.planner.stops.values()),
        **fields,
    )
    return with_names(outcome, reading)


@contextmanager
def _checkpointed(searcher: Searcher, options: Options) -> Iterator[None]:
    if options.checkpoint is None:
        yield
        return
    from prover.search.portfolio.checkpoint import Checkpoint

    kept = Checkpoint(options.checkpoint, searcher.trace, searcher.notes, options.checkpoint_after)
    kept.resume()
    if searcher.trace.steps:
        searcher.credit("kernel")
    searcher.after_step = kept.keep_if_due
    try:
        yield
    finally:
        kept.keep()


def _verdict(searcher: Searcher, claim: Node, asked: Node) -> dict[str, Any]:
    trace = searcher.trace
    with trace.reading() as used:
        verdict = verdict_of(claim, judge := Evaluator(trace.view))
    searcher.known = judge  # it has been through the ranges, and remembers their values
    if verdict == "unknown" or (claim is not asked and verdict != "proved"):
        raise Fault("the search reached a verdict that the kernel does not")
    certificate = Certificate(claim, verdict, trace.support(used))
    evidence = evidence_of(certificate.steps)
    if evidence == "certified" and REPORTED in trace.rules_used:
        try:  # reported steps were dropped as not needed, which is the kernel's to confirm
            replay(certificate)
        except Rejected as error:
            raise Fault(f"the kernel rejected the certificate: {error}") from None
    fields: dict[str, Any] = {"verdict": verdict, "evidence": evidence}
    fields["_certificate"] = None if evidence == "reported" else certificate
    with clock.until(searcher.deadline + GRACE_SECONDS):
        fields |= _example(searcher, claim, verdict)
    with suppress(clock.OutOfTime):
        if not has_a_case(claim, trace.view, {}):
            searcher.note(VACUOUS)
    if verdict == "refuted":
        _suggest(searcher, claim, fields["counterexample"])
    if claim is not asked and isinstance(claim, Apply):
        fields["_exact"] = searcher.exact(claim.args[1], {})
        fields["value"] = value_text(fields["_exact"])
    return fields


def _suggest(searcher: Searcher, claim: Node, counterexample: dict[str, Any]) -> None:
    """In a proof of its own, so that this one's engines and certificate stay as they are."""
    aside = Searcher("auto", trust_solver=False)
    with suppress(clock.OutOfTime):
        if any(entry.get("value") == "inf" for entry in counterexample.get("quantities", ())):
            conventions.suggest(aside, claim, counterexample)
        if not aside.notes and isinstance(claim, Binder) and counterexample["bindings"]:
            from prover.search.portfolio.suggestions import suggest  # loads the algebra

            suggest(aside, claim, counterexample)
    searcher.notes |= dict.fromkeys(list(aside.notes)[-1:])


def _example(searcher: Searcher, claim: Node, verdict: str) -> dict[str, Any]:
    found = examples.example(searcher, claim, verdict == "proved")
    if verdict == "refuted":
        return {"counterexample": found}
    shows_something = found["bindings"] or any(len(entry) > 2 for entry in found.get("quantities", ()))
    return {"witness": found} if shows_something else {}


def replayed(certificate: Certificate) -> tuple[Outcome, ProofTrace]:
    """The outcome that a certificate gives, with its counterexample or witness, and its facts. Raises Rejected."""
    start, searcher = time.monotonic(), Searcher("auto", trust_solver=False)
    replay_with(searcher, certificate)
    outcome = Outcome(
        text(certificate.claim),
        certificate.verdict,
        "certified",
        ["kernel"],
        round(time.monotonic() - start, 4),
        pieces=rules_in_words(certificate.claim),
        notes=[] if has_a_case(certificate.claim, searcher.ledger, {}) else [VACUOUS],
        **_example(searcher, certificate.claim, certificate.verdict),
    )
    return with_names(outcome, reading_of(certificate)), searcher.trace


def rules_in_words(node: Node) -> dict[str, str]:
    """The rule of each piece that the tree names."""
    pieces = [part for part in walk(node) if isinstance(part, Apply) and SIGNATURES[part.name][0].endswith("piece")]
    return {text(piece): catalogue.in_words(piece.name, [text(a) for a in piece.args]) for piece in pieces}


def _unknown(searcher: Searcher, options: Options, reason: str | None) -> dict[str, Any]:
    bounds, evidence = searcher.quantifiers.remarks(), "none"
    with clock.until(time.monotonic() + GRACE_SECONDS), suppress(clock.OutOfTime):
        for quantity in islice(searcher.asked, MAX_BOUNDS):
            known, name = searcher.bounds(quantity), quantity_text(quantity)
            if not quantity.is_predicate and known not in (Interval(), Interval(-INF)):
                bounds.append(bounds_text(name, known))
            opinion, engine = searcher.opinions.get(quantity, (known, ""))
            if not known.implies(opinion):
                said = f"{name} is {opinion.low == 1}".lower() if quantity.is_predicate else bounds_text(name, opinion)
                searcher.note(f"{engine} reports {said}, unchecked; --trust-solver accepts that")
                evidence = "reported"
        for (quantity, method), progress in list(searcher.unfinished.items())[-MAX_BOUNDS:]:
            if not searcher.bounds(quantity).is_point:
                searcher.note(f"{method} had done {progress}")
    if reason is None:
        obstacles = [why for quantity in searcher.asked for why in searcher.planner.obstacles.get(quantity, ())]
        causes = list(dict.fromkeys([*searcher.planner.stops, *obstacles]))[:3]
        if searcher.quantifiers.is_open_ended():
            causes.insert(0, "no argument was found for the unbounded range, and no case decides it")
        reason = "; ".join(causes) or "no method applies"
        if options.engine != "auto":
            reason += f" (with the engine {options.engine}; 'auto' may do more)"
    return {"verdict": "unknown", "evidence": evidence, "reason": reason, "bounds": bounds}
