"""Writing a project's folder so that nothing is lost.

The folder lists the checksums of what was exported into it. So a later export can replace those files and use the
library that has been built there, and it can tell a file that someone has changed.
"""

import errno
import os
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

from chess_encodings.errors import BadInput
from prover.files import replacing, write_text

RECORD = "exported.sha256"


def _recorded(folder: Path) -> set[tuple[str, str]]:
    """Each file's checksum and path."""
    if not (folder / RECORD).is_file():
        return set()
    lines = (line.partition("  ") for line in (folder / RECORD).read_text(errors="replace").splitlines())
    return {(digest, name) for digest, _, name in lines if name and not os.path.isabs(name) and ".." not in name}


def _record(folder: Path, entries: Iterable[tuple[str, str]]) -> None:
    write_text(
        folder / RECORD, "".join(f"{digest}  {name}\n" for digest, name in sorted(entries, key=lambda e: e[::-1]))
    )


def check_folder(folder: Path) -> None:
    """Raises now, rather than after the work."""
    if folder.exists() and not folder.is_dir():
        raise OSError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(folder))
    if folder.is_dir() and any(folder.iterdir()) and not _recorded(folder):
        raise BadInput(f"{folder} is not empty, and holds no earlier export: choose a new folder")


def write(folder: Path, contents: Mapping[str, bytes]) -> None:
    check_folder(folder)
    old, new = _recorded(folder), {(sha256(data).hexdigest(), name) for name, data in contents.items()}
    names = {name for _, name in old | new}
    present = {(sha256((folder / name).read_bytes()).hexdigest(), name) for name in names if (folder / name).exists()}
    if changed := sorted(name for _, name in present - old - new if name in contents):
        raise BadInput(f"{folder / changed[0]} has been changed since it was exported: move it, or choose a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    _record(folder, old | new)  # so a run that is cut short leaves nothing that looks changed
    for _, name in sorted(new - present):
        (folder / name).parent.mkdir(exist_ok=True)
        with replacing(folder / name) as file:
            file.write(contents[name])
    for _, name in present & old:
        if name not in contents:
            (folder / name).unlink()
    _record(folder, new)
