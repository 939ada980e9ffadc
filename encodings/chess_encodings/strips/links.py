"""Which of the last cells are linked, and the machine that counts components."""

from chess_encodings.strips.machine import Offsets, reversed_offsets, widest

Labels = tuple[int, ...]  # of the last cells, the latest last: equal if they are linked, and 0 for no member


class Links:
    def __init__(self, offsets: Offsets) -> None:
        both_ways = zip(offsets, reversed_offsets(offsets), strict=True)
        self._earlier = [[offset for offset in {*after, *before} if offset < 0] for after, before in both_ways]
        self.height, self.window = len(offsets), widest(offsets)
        self.start: Labels = (0,) * self.window

    def after(self, labels: Labels, row: int, is_member: int) -> tuple[Labels, int]:
        """With one more cell, and whether a component has now left the window."""
        joined = {labels[offset] for offset in self._earlier[row] if is_member} - {0}
        oldest, *others = (-1 if label in joined else label for label in labels)
        names = {0: 0}
        return tuple(names.setdefault(label, len(names)) for label in (*others, -is_member)), int(oldest not in names)

    def step(self, labels: Labels, row: int) -> list[tuple[Labels, int]]:
        """As a machine it has one run, which takes every cell, and costs 1 for each component."""
        return [self.after(labels, row, 1)]

    def final(self, labels: Labels) -> list[int]:
        return [max(labels)]
