"""Defeating templates that have one state each.

Such a template fails only where one crossing defeats it, on whichever axis.

A set of templates, of options or of groups is the bits of an integer.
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
    """Options, given by the templates that serve each.

    The templates are renumbered, with those that serve most on top.
    """

    def __init__(self, served: Sequence[int], templates: int) -> None:
        self.defeating = sorted(_absences(served, templates), key=int.bit_count, reverse=True)
        self.served = _absences(self.defeating, len(served))

    def hitting_sets(self, standing: int, slots: Sequence[Slot]) -> Iterator[tuple[tuple[Pick, ...], list[Slot]]]:
        """Picks that leave no template standing, with what the slots could still add.

        Any such picks include one of these.

        Take a template that still stands, and try each option that defeats it. Later branches leave out the options
        that earlier ones tried. The last axis has to defeat all that stand.
        """
        axes = sum(room for _, room in slots)
        stack: list[tuple[int, list[Slot], tuple[Pick, ...]]] = [(standing, list(slots), ())]
        while stack:
            tick()
            standing, left, picks = stack.pop()
            if not standing:
                yield picks, left
                continue
            branches = reduce(or_, (allowed for allowed, room in left if room), 0)
            for template in members(standing):
                branches &= self.defeating[template]
                if not branches or len(picks) + 1 < axes:
                    break
            for slot, (allowed, room) in enumerate(left if branches else ()):
                for option in members(allowed & branches if room else 0):
                    left[slot] = (allowed := allowed ^ 1 << option, room)
                    following = [*left[:slot], (allowed, room - 1), *left[slot + 1 :]]
                    stack.append((standing & self.served[option], following, (*picks, (slot, option))))


def hitting_sets_by_groups(
    served: Sequence[int], templates: int, groups: Sequence[int], slots: Sequence[Slot]
) -> Iterator[list[int]]:
    """Options that defeat all templates, if any do. The `groups` partition the options, and the `slots` the groups.

    A group counts as served only if each of its options is. So the groups of defeating options defeat all templates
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
        standing = reduce(and_, (partly[group] for _, group in chosen), everything)
        for picks, _ in options.hitting_sets(standing, inner):
            unfilled = set(range(len(chosen))) - {slot for slot, _ in picks}
            yield [*(option for _, option in picks), *(next(members(inner[slot][0])) for slot in unfilled)]
