"""A comparison as a terminal table, Markdown, LaTeX, CSV or JSON."""

import csv
import io
import json
import shutil
import textwrap
from collections.abc import Callable

from graphbench.errors import ConfigError, suggestion
from graphbench.results import escaping, report
from graphbench.results.compare import Comparison
from graphbench.results.report import Rows


def render(comparison: Comparison, format: str = "table") -> str:
    """The text has no final line break. CSV holds scores only, so its caller shows `report.footnotes` elsewhere."""
    if format not in FORMATS:
        raise ConfigError(f"{format!r} is not a format. {suggestion(format, FORMATS)}")
    return FORMATS[format](comparison)


def _table(comparison: Comparison) -> str:
    width, text = shutil.get_terminal_size((120, 24)).columns, escaping.printable
    blocks = []
    for column in comparison.columns:
        lines = _aligned(report.ranking(column), width - 2)
        lines += [line for remark in report.remarks(column) for line in textwrap.wrap(text(remark), max(width - 2, 20))]
        blocks.append([text(report.heading(column)), *(f"  {line}".rstrip() for line in lines)])
    if len(comparison.columns) > 1:  # last, where a long output leaves it in view
        blocks.append(_aligned(report.overview(comparison.columns), width))
    blocks.append([text(line) for line in report.footnotes(comparison)])
    return "\n\n".join(map("\n".join, blocks))


def _aligned(rows: Rows, width: int) -> list[str]:
    """Columns that do not fit go on below, beside the first one again."""
    from rich.cells import cell_len

    columns = []
    for cells in zip(*rows, strict=True):
        header, *body = map(escaping.printable, cells)
        size = max(map(cell_len, [header, *body]))
        columns.append([cell + " " * (size - cell_len(cell)) for cell in (header, "-" * size, *body)])
    done: list[str] = []
    lines = columns[0]
    for column in columns[1:]:
        if lines is not columns[0] and len(lines[1]) + 3 + len(column[1]) > width:
            done, lines = [*done, *lines, ""], columns[0]
        lines = [f"{line}   {cell}" for line, cell in zip(lines, column, strict=True)]
    return [line.rstrip() for line in done + lines]


def _markdown(comparison: Comparison) -> str:
    text = escaping.markdown

    def table(rows: Rows) -> str:
        header, *body = ([cell if cell == "-" else text(cell) for cell in row] for row in rows)
        return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] + ["---:"] * (len(header) - 1), *body])

    blocks = [table(report.overview(comparison.columns))] if len(comparison.columns) > 1 else []
    for column in comparison.columns:
        blocks += [f"**{text(report.heading(column))}**", table(report.ranking(column))]
        blocks += map(text, report.remarks(column))
    return "\n\n".join([*blocks, *map(text, report.footnotes(comparison))])


def _latex(comparison: Comparison) -> str:
    text = escaping.latex

    def table(rows: Rows, caption: str) -> str:
        header, *body = ("    " + " & ".join(map(text, row)) + r" \\" for row in rows)
        lines = [r"\begin{table}", r"  \centering\small\setlength{\tabcolsep}{4pt}", rf"  \caption{{{text(caption)}}}"]
        lines += [rf"  \begin{{tabular}}{{l{'r' * (len(rows[0]) - 1)}}}", r"    \toprule", header, r"    \midrule"]
        return "\n".join([*lines, *body, r"    \bottomrule", r"  \end{tabular}", r"\end{table}"])

    notes = [r"Needs \usepackage{booktabs}.", *report.footnotes(comparison)]
    blocks = ["\n".join(f"% {escaping.printable(note)}" for note in notes)]
    if len(comparison.columns) > 1:
        blocks.append(table(report.overview(comparison.columns), "Test scores, as mean ± standard deviation."))
    for column in comparison.columns:
        blocks.append(table(report.ranking(column), " ".join([f"{report.heading(column)}.", *report.remarks(column)])))
    return "\n\n".join(blocks)


def _csv(comparison: Comparison) -> str:
    rows = [report.facts(column, entry) for column in comparison.columns for entry in column.entries]
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerows(rows[:1])  # a dict gives its keys
    writer.writerows([escaping.spreadsheet(x) if isinstance(x, str) else x for x in row.values()] for row in rows)
    return file.getvalue().removesuffix("\n")


def _json(comparison: Comparison) -> str:
    results = [
        report.facts(column, entry)
        | {"values": entry.chosen.values, "runs": [str(run.folder) for run in entry.chosen.runs]}
        for column in comparison.columns
        for entry in column.entries
    ]
    columns = [{"name": c.name, "description": c.description, "verdict": c.verdict} for c in comparison.columns]
    unfinished = [
        {"folder": str(run.folder)} | {key: run.fields.get(key) for key in ("status", "dataset", "model", "error")}
        for run in comparison.unfinished
    ]
    rest = {"unfinished": unfinished, "skipped": comparison.skipped, "notes": comparison.notes}
    return json.dumps({"results": results, "columns": columns, "finished": comparison.finished} | rest, indent=1)


FORMATS: dict[str, Callable[[Comparison], str]] = {
    "table": _table,
    "markdown": _markdown,
    "latex": _latex,
    "csv": _csv,
    "json": _json,
}
