import itertools
import random
from functools import reduce
from operator import and_

from chess_encodings.model.hitting_sets import hitting_sets_by_groups


def test_defeats_are_found_exactly_if_some_picks_leave_no_plan():
    rng, hit = random.Random(0), 0
    for _ in range(3000):
        templates, count = rng.randint(0, 9), rng.randint(1, 7)
        served = [rng.getrandbits(templates) | rng.getrandbits(templates) for _ in range(count)]
        labels = [(rng.randrange(2), rng.randrange(3)) for _ in served]  # the slot and the group of each option
        names = sorted(set(labels))
        rooms = {slot: rng.randint(1, 2) for slot, _ in names}
        groups = [sum(1 << i for i, label in enumerate(labels) if label == name) for name in names]
        slots = [(sum(1 << g for g, name in enumerate(names) if name[0] == slot), room) for slot, room in rooms.items()]
        axes = [[i for i in range(count) if labels[i][0] == slot] for slot, room in rooms.items() for _ in range(room)]
        standing = [reduce(and_, (served[i] for i in picks)) for picks in itertools.product(*axes)]
        found = list(hitting_sets_by_groups(served, templates, groups, slots))
        assert bool(found) == (0 in standing)
        for picks in found:
            assert not reduce(and_, (served[i] for i in picks), (1 << templates) - 1)
            assert all(sum(labels[i][0] == slot for i in picks) <= room for slot, room in rooms.items())
        hit += bool(found)
    assert 500 < hit < 2500
