"""A batch as plain text, with one statement a line. A list's markers are dropped, and its labels become ids."""

from collections import Counter
from dataclasses import replace

from prover.batch.entries import Entry, compact
from prover.language import labels
from prover.language.labels import Label


def entries(lines: list[str]) -> list[Entry]:
    texts = {number: text for number, line in enumerate(lines, 1) if (text := line.partition("#")[0].strip())}
    found = [labels.leading(text) for text in texts.values()]
    listed, counts_from_one = [], False
    for at, ((number, text), label) in enumerate(zip(texts.items(), found, strict=True)):
        before, after = found[at - 1] if at else None, found[at + 1] if at + 1 < len(found) else None
        in_sequence = _follows(before, label) or _follows(label, after)
        counts_from_one = label is not None and (label.name == "1" or (counts_from_one and _follows(before, label)))
        if label is None or not label.may_be_mathematics:
            listed.append(_entry(number, text, label))
        elif label.form == "dash":
            is_bullet = len(found) == 1 or any(other and other.form != "number" for other in (before, after))
            listed.append(_entry(number, text, label) if is_bullet else _unclear(number, text, label))
        elif label.form == "decimal":
            is_label = in_sequence or any(other and not other.may_be_mathematics for other in (before, after))
            listed.append(_entry(number, text, label) if is_label else _unclear(number, text, label))
        elif not in_sequence:  # a factor, as in `2 r_8^2(N) >= d_8^2(N)`
            listed.append(_entry(number, text, None))
        else:
            listed.append(_entry(number, text, label) if counts_from_one else _unclear(number, text, label))
    return _with_distinct_ids(listed)


def _follows(first: Label | None, second: Label | None) -> bool:
    """Whether two labels count up, as 2 and 3 do, or 1.4 and 1.5, or 1.4 and 2.1."""
    if first is None or second is None or not all(label.name.replace(".", "").isdigit() for label in (first, second)):
        return False
    old, new = ([int(part) for part in label.name.split(".")] for label in (first, second))
    return any(new == [*old[:at], old[at] + 1, *[1] * (len(old) - at - 1)] for at in range(len(old)))


def _entry(line: int, text: str, label: Label | None) -> Entry:
    name, statement = (label.name, text[label.end :].strip()) if label else ("", text)
    if label and not name and (inner := labels.leading(statement)) and not inner.may_be_mathematics:
        name, statement = inner.name, statement[inner.end :]  # as in `- (2) ...`
    statement, equation = labels.trailing(statement) or (statement, "")
    return Entry(name or equation, line, compact(statement))


def _unclear(line: int, text: str, label: Label) -> Entry:
    return Entry("", line, compact(text), error=labels.ambiguous(text, label).cause)


def _with_distinct_ids(listed: list[Entry]) -> list[Entry]:
    """A second list in the file starts at 1 again, which is no fault of its statements."""
    seen = Counter[str]()
    for at, entry in enumerate(listed):
        seen[entry.id] += 1
        if entry.id and seen[entry.id] > 1:
            listed[at] = replace(entry, id=f"{entry.id} ({seen[entry.id]})")
    return listed
