"""Ways of proving a goal. Each module lists its own in `TACTICS` or `CLAIM_TACTICS`; none of them is trusted."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any


@cache
def discover(listing: str) -> tuple[Any, ...]:
    modules = [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
    return tuple(tactic for module in modules for tactic in getattr(module, listing, ()))
