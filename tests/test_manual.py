"""The examples in the README and in docs/ are run."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"), key=lambda page: (page.stem != "tutorial", page))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


@pytest.mark.long(keep=2)
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_commands_print_what_the_page_shows(page, tmp_path):
    for command, shown in re.findall(
        r"^\$ prover (.*)\n((?:[^$].*\n)*)", "".join(blocks(page, "console")), re.MULTILINE
    ):
        arguments = [sys.executable, "-m", "prover", *shlex.split(command, comments=True)]
        done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
        wanted = re.sub(r"[\d.]+ s$", "... s", shown, flags=re.MULTILINE)
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(wanted, done.stdout + done.stderr, flags), done.stdout + done.stderr


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+\.\w+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_notebook_runs_and_draws():
    notebook = NotebookClient(nbformat.read(ROOT / "docs" / "tour.ipynb", as_version=4), timeout=120).execute()
    kinds = [set(cell.outputs[-1].data) - {"text/plain"} for cell in notebook.cells if cell.cell_type == "code"]
    assert kinds == [{"text/html"}] * 3 + [{"image/svg+xml"}, {"text/latex"}]
