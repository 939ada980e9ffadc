"""Enumerate hitting sets: one coordinate pair per axis, so that every template fails on some axis.

This suits templates with one state, whose axes are independent. An option is a choice for one axis, and it hits the
templates that do not serve it. A set of templates, of options or of groups is the bits of an integer.

>>> options = Options([0b01, 0b10, 0b11], templates=2)  # option 0 hits one template, option 1 the other, 2 neither
>>> [[sorted(o for _, o in picks) for picks, _ in options.hitting_sets(0b11, [(0b111, axes)])] for axes in (1, 2)]
[[], [[0, 1]]]
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_, or_

from chess_encodings.clock import tick

Slot = tuple[int, int]  # some options, and how many axes may still pick one of them
Pick = tuple[int, int]  # the number of a slot, and of an option


def members(bits: int) -> Iterator[int]:
    while bits:
        yield (top := bits.bit_length() - 1)
        bits ^= 1 << top


def _absences(sets: Sequence[int], size: int) -> list[int]:
    """For each possible member, the numbers of the sets that lack it."""
    digits = "".join(format(bits ^ (1 << size) - 1, f"0{size}b") for bits in reversed(sets))
    return [int(digits[size - 1 - member :: size] or "0", 2) for member in range(size)]


class Options:
    """Options, each given by the templates that serve it. The templates are renumbered, the hardest to hit on top."""

    def __init__(self, served: Sequence[int], templates: int) -> None:
        self.hitting = sorted(_absences(served, templates), key=int.bit_count, reverse=True)
        self.served = _absences(self.hitting, len(served))

    def hitting_sets(self, unhit: int, slots: Sequence[Slot]) -> Iterator[tuple[tuple[Pick, ...], list[Slot]]]:
        """Picks that hit all the `unhit` templates, with what the slots still offer. Every hitting set includes one.

        Take a template that is not hit yet, and branch on the options that hit it. Later branches leave out the options
        that earlier ones tried. The last axis has to hit all that remain.
        """
        axes = sum(room for _, room in slots)
        stack: list[tuple[int, list[Slot], tuple[Pick, ...]]] = [(unhit, list(slots), ())]
        while stack:
            tick()
            unhit, left, picks = stack.pop()
            if not unhit:
                yield picks, left
                continue
            branches = reduce(or_, (allowed for allowed, room in left if room), 0)
            for template in members(unhit):
                branches &= self.hitting[template]
                if not branches or len(picks) + 1 < axes:
                    break
            for slot, (allowed, room) in enumerate(left if branches else ()):
                for option in members(allowed & branches if room else 0):
                    left[slot] = (allowed := allowed ^ 1 << option, room)
                    following = [*left[:slot], (allowed, room - 1), *left[slot + 1 :]]
                    stack.append((unhit & self.served[option], following, (*picks, (slot, option))))


def hitting_sets_by_groups(
    served: Sequence[int], templates: int, groups: Sequence[int], slots: Sequence[Slot]
) -> Iterator[list[int]]:
    """Options that hit all templates, if any do. The `groups` partition the options, and the `slots` the groups.

    A group counts as served only if each of its options is. So the groups of hitting options hit all templates
    too, and the options need be tried only within groups that do.
    """
    options = Options(served, templates)
    rows = [[options.served[option] for option in members(group)] for group in groups]
    partly = [reduce(or_, row) for row in rows]
    everything = (1 << templates) - 1
    for chosen, left in Options([reduce(and_, row) for row in rows], templates).hitting_sets(everything, slots):
        inner = [(groups[group], 1) for _, group in chosen]
        for slot, (allowed, room) in enumerate(left):  # a further axis may pick from a chosen group again
            usable = [*members(allowed), *(group for own, group in chosen if own == slot)] if room else []
            inner.append((sum(groups[group] for group in usable), room))
        unhit = reduce(and_, (partly[group] for _, group in chosen), everything)
        for picks, _ in options.hitting_sets(unhit, inner):
            unfilled = set(range(len(chosen))) - {slot for slot, _ in picks}
            yield [*(option for _, option in picks), *(next(members(inner[slot][0])) for slot in unfilled)]
