import csv
import io
import itertools
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from records import AWKWARD, store

from graphbench.results import escaping
from graphbench.results.compare import comparison
from graphbench.results.tables import FORMATS, render


@pytest.fixture
def awkward(tmp_path):
    store(tmp_path, AWKWARD, [0.8, 0.9], dataset=AWKWARD)
    store(tmp_path, "gcn", [-0.5], dataset=AWKWARD)
    store(tmp_path, "gcn", [0.5])
    return comparison([tmp_path])


def test_the_terminal_table_is_literal_and_fits(awkward, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    lines = render(awkward).splitlines()
    assert any(AWKWARD in line and "0.8500 ± 0.0707" in line for line in lines)
    assert all(len(line) <= 100 for line in lines if line.startswith("  "))


def test_markdown_renders_to_the_names(awkward):
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(render(awkward, "markdown"))
    cells = [after.children for token, after in itertools.pairwise(tokens) if token.type == "td_open"]
    assert all(part.type == "text" for cell in cells for part in cell)
    assert [cell[0].content for cell in cells[:3]] == [AWKWARD, "0.8500 ± 0.0707", "-"]


@given(st.text("\\`*_[]()<>&|~$#!:=-+@;ab1 ", min_size=1))
def test_any_text_survives_markdown(text):
    (line,) = MarkdownIt().enable("strikethrough").parseInline(escaping.markdown(text))
    assert [(part.type, part.content) for part in line.children] == [("text", text)]


def test_latex_has_no_live_character_in_a_name(awkward):
    text = render(awkward, "latex")
    row = next(line for line in text.splitlines() if line.strip().startswith("="))
    assert row.strip().startswith(r"=\textless{}b\textgreater{}a\_b\textless{}/b\textgreater{} \& c\textbar{}d")
    assert len(re.findall(r"(?<!\\)&", row)) == 2 and r"0.8500 $\pm$ 0.0707" in row
    assert text.count(r"\toprule") == text.count(r"\bottomrule") == 3
    assert escaping.latex(r"\input{x}%") == r"\textbackslash{}input\{x\}\%"


def test_csv_has_no_formula_and_keeps_numbers(awkward):
    first, second, _ = csv.DictReader(io.StringIO(render(awkward, "csv")))
    assert first["model"] == first["dataset"] == "'" + AWKWARD
    assert (float(first["mean"]), second["mean"], second["std"]) == (pytest.approx(0.85), "-0.5", "")


def test_json_is_exact(awkward):
    first = json.loads(render(awkward, "json"))["results"][0]
    assert (first["model"], first["values"], first["seeds"], first["leader"]) == (AWKWARD, [0.8, 0.9], 2, True)


@pytest.mark.parametrize("format", FORMATS)
def test_no_format_passes_on_a_terminal_escape(tmp_path, format):
    store(tmp_path, "a\x1b[2J\nb", [0.5], dataset="\x9b31m")
    store(tmp_path, "gcn", [0.5], status="failed", error="\x1b]0;title\x07")
    assert render(comparison([tmp_path]), format).replace("\n", "").isprintable()
