"""The views of single runs: one in full, and the differences between several."""

from typing import Any

import streamlit as st

from graphbench.dashboard import curves, pictures, widgets
from graphbench.dashboard.store import Selection
from graphbench.errors import GraphbenchError
from graphbench.results import report
from graphbench.results.scan import Run
from graphbench.results.sections import Sections, differing
from graphbench.results.statistics import mean


def show(selection: Selection) -> None:
    labels = widgets.run_labels(selection.runs)
    if not labels:
        widgets.say("No run passes the filters.")
        return
    run = labels[st.selectbox("Run", list(labels), key="run", persist_state="session")]
    widgets.heading(f"{run.model} on {run.dataset}", f"{run.task.replace('_', ' ')}, {run.status}")
    if error := run.fields.get("error"):
        st.code(str(error), None, wrap_lines=True)
    _command(run)
    if run.status == "finished":
        rows = [[name, *(report.spread(part.get(name)) for part in (run.test, run.val))] for name in run.test]
        widgets.table([["metric", "test", "validation"], *rows])
    pictures.show(run.folder)
    (curves.live if run.status == "running" else curves.draw)({run.model: [run]}, "run", selection.colours)
    with st.expander("Settings"):
        widgets.aside(str(run.folder))
        widgets.table([["setting", "value"], *([key, str(value)] for key, value in _facts(run).items())])


def _command(run: Run) -> None:
    from graphbench.results.repeat import repeat_command

    try:
        command = repeat_command(run.record)
    except GraphbenchError as error:
        widgets.aside(f"The command is not known. {error}")
    else:
        widgets.aside("To repeat it:")
        st.code(command, "bash", wrap_lines=True)


def show_differences(selection: Selection) -> None:
    labels = widgets.run_labels(selection.runs)
    chosen = st.multiselect("Runs", list(labels), list(labels)[:2], key="runs", persist_state="session")
    if len(chosen) < 2:
        widgets.say("Choose two or more runs, to see the settings in which they differ.")
        return
    facts = [_facts(labels[label]) for label in chosen]
    keys = differing(facts)
    widgets.table([["setting", *chosen], *([key, *(str(values.get(key, "-")) for values in facts)] for key in keys)])
    widgets.aside(f"{len(facts[0].keys() - keys)} other settings are the same. A dash means that it does not apply.")
    if len({labels[label].protocol for label in chosen if labels[label].status == "finished"}) > 1:
        widgets.say("These runs differ in their data, task or splits, so their scores cannot be compared.")
    curves.draw({label: [labels[label]] for label in chosen}, "differences")


def _facts(run: Run) -> dict[str, Any]:
    if run.status != "finished":
        try:
            return {"status": run.status} | Sections(
                (run.folder / "config.yaml").read_text(encoding="utf-8")
            ).settings()
        except (OSError, ValueError):  # it stopped before it wrote its config
            return {"status": run.status}
    parts = {"validation": run.val, "test": run.test}
    scores = {f"{part} {name}": report.number(mean(x)) for part in parts for name, x in parts[part].items()}
    hashes = {"data hash": run.protocol[2]} | {f"code hash, {k}": x for k, x in run.fields["code"].items()}
    return {"status": run.status} | run.sections.settings() | hashes | scores
