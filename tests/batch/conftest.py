"""Real commands and real processes. A test only ever ends those that it started, or their descendants."""

import json
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest


class Bench:
    # Hours of plain arithmetic.
    ENDLESS = "exists a in 1..9000: exists b in 1..9000: (a^b + b) mod (2^89 - 1) = 3^55 + a mod 2"

    def __init__(self, path):
        self.path, self.out, self.started = path, path / "out", []

    def spawn(self, *command, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
        self.started.append(subprocess.Popen([sys.executable, "-m", *map(str, command)], **options))
        return self.started[-1]

    def start(self, statements, *arguments, **options):
        file = self.path / "claims.txt"
        file.write_text("\n".join(statements))
        return self.spawn("prover", "batch", file, "--out", self.out, *arguments, **options)

    @staticmethod
    def finish(process):
        output, errors = process.communicate(timeout=240)
        assert "Traceback" not in errors
        return process.returncode, output, errors

    def rows(self):
        with suppress(FileNotFoundError):
            return [json.loads(line) for line in (self.out / "results.jsonl").read_text().split("\n")[:-1]]
        return []

    @staticmethod
    def until(condition):
        deadline = time.monotonic() + 120
        while not (found := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.05)
        return found

    @staticmethod
    def descendants(pid):
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(pid).children(recursive=True)
            return [child for child in children if "prover.backends.worker" in child.cmdline()]
        return []

    def until_gone(self, processes):
        def is_alive(process):
            with suppress(psutil.NoSuchProcess):
                return process.status() != psutil.STATUS_ZOMBIE
            return False

        assert processes
        self.until(lambda: not any(map(is_alive, processes)))


@pytest.fixture
def bench(tmp_path):
    bench = Bench(tmp_path)
    yield bench
    for process in bench.started:
        with process:
            process.kill()
