"""The examples in the README and docs/ work."""

import re
import shlex
from pathlib import Path

import pytest

from graphbench.cli.main import _parse

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


COMMANDS = [
    shlex.split(line, comments=True)[1:]
    for text in PAGES.values()
    for block in blocks(text, "sh")
    for line in block.replace("\\\n", " ").splitlines()
    if line.startswith(("graphbench ", "scripts/run")) and "--config-dir" not in line
]


@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
def test_commands_are_understood(cli, words):
    if words and "=" not in words[0]:
        assert callable(_parse(words).action)
    else:
        code, _, errors = cli("--cfg", *words)
        assert code == 0, errors


def test_the_python_example_and_the_model_of_ones_own_run(cli, tmp_path):
    text = PAGES[ROOT / "docs/running.md"]
    example, *files = blocks(text, "python") + blocks(text, "yaml")
    names = {}
    exec(example, names)
    assert len(names["table"]) == 34
    for content in files:
        path = tmp_path / content.split()[1]
        path.parent.mkdir(exist_ok=True)
        path.write_text(content)
    assert cli("--config-dir mine model=two_hops dataset=karate train.epochs=5")[0] == 0


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"
