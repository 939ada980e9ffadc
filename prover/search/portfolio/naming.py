"""Putting the user's own names back into what was found about a claim."""

from dataclasses import replace
from typing import Any

from prover.kernel.certificate import Certificate
from prover.kernel.claim import Apply
from prover.language import Reading, read
from prover.language.parser import stands_for
from prover.search.portfolio.outcome import Outcome, certificate_of


def reading_of(certificate: Certificate) -> Reading:
    """A stored text with names is shown only if it reads as the very claim that the kernel checks."""
    is_named = stands_for(certificate.source, certificate.claim)
    return read(str(certificate.source)) if is_named else Reading.plain(certificate.claim)


def named(certificate: Certificate, reading: Reading) -> Certificate:
    """For an expression, what is certified is that it equals its value."""
    if certificate.claim != reading.claim and isinstance(certificate.claim, Apply):
        reading = reading.equated(certificate.claim.args[1])
    return replace(certificate, source=reading.text()) if reading.definitions else certificate


def with_names(outcome: Outcome, reading: Reading) -> Outcome:
    if not reading.definitions:
        return outcome

    def renamed(data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        texts = {key: reading.shortened(data[key]) for key in ("statement", "quantity") if key in data}
        return data | texts | ({"quantities": list(map(renamed, data["quantities"]))} if "quantities" in data else {})

    certificate = certificate_of(outcome)
    return replace(
        outcome,
        statement=reading.text(),
        definitions=reading.definitions,
        expanded=outcome.statement,
        counterexample=renamed(outcome.counterexample),
        witness=renamed(outcome.witness),
        bounds=list(map(reading.shortened, outcome.bounds)),
        pieces={reading.shortened(piece): rule for piece, rule in outcome.pieces.items()},
        _certificate=certificate and named(certificate, reading),
    )
