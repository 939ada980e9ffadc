"""Tests marked `long` run under `--long`, as in CI. `long(keep=3)` leaves the first three cases in the plain run."""

from collections import Counter


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the long tests, and no others")


def pytest_collection_modifyitems(config, items):
    seen, kept, others = Counter(), [], []
    for item in items:
        seen[name := item.nodeid.partition("[")[0]] += 1
        mark = item.get_closest_marker("long")
        is_long = mark is not None and seen[name] > mark.kwargs.get("keep", 0)
        (kept if is_long == config.getoption("long") else others).append(item)
    config.hook.pytest_deselected(items=others)
    items[:] = kept
