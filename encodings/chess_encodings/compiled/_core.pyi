from collections.abc import Callable

def run(
    loop: str,
    arrays: tuple[bytes, ...],
    tick: Callable[[], object],
    read: Callable[[], bytes],
    write: Callable[[bytes], object],
    /,
) -> bool: ...
def instructions() -> str: ...
