"""Starting and resuming runs, and printing their results."""

from argparse import ArgumentParser, Namespace
from typing import Any

import yaml

from graphbench import api
from graphbench.catalogue import Catalogue
from graphbench.results.record import Record


def add_train(parser: ArgumentParser) -> None:
    parser.add_argument("overrides", nargs="*", metavar="key=value", help="settings, in Hydra's grammar")
    parser.add_argument("-m", "--multirun", action="store_true", help="run every combination of the values given")
    parser.add_argument("--cfg", action="store_true", help="print the resolved config, and do not run")
    _add_quiet(parser)
    parser.set_defaults(action=_train)


def add_resume(parser: ArgumentParser) -> None:
    parser.description = "Finish a run that was stopped or failed. The result is that of an unbroken run."
    parser.add_argument("folder", metavar="RUN_DIR")
    parser.add_argument(
        "overrides", nargs="*", metavar="logger=NAME", help="a logger and its options; none if not given"
    )
    _add_quiet(parser)
    parser.set_defaults(action=_resume)


def _add_quiet(parser: ArgumentParser) -> None:
    parser.add_argument("--quiet", action="store_true", help="print only the result")


def _train(arguments: Namespace) -> None:
    if arguments.multirun:
        from graphbench.cli.sweep import run_sweep

        run_sweep(arguments)
    elif arguments.cfg:
        from graphbench.config.compose import configure

        job = configure(arguments.overrides, Catalogue(arguments.config_dir))
        print(yaml.safe_dump(job.config, sort_keys=False, allow_unicode=True), end="")
    else:
        print_result(api.run(*arguments.overrides, config_dir=arguments.config_dir, quiet=arguments.quiet))


def _resume(arguments: Namespace) -> None:
    print_result(
        api.resume(arguments.folder, *arguments.overrides, config_dir=arguments.config_dir, quiet=arguments.quiet)
    )


def print_result(record: Record) -> None:
    seeds, folds = (len({trial[key] for trial in record["trials"]}) for key in ("seed", "fold"))
    over = f"{seeds} seed{'s' * (seeds > 1)}" + (f" on each of {folds} folds" if folds > 1 else "")
    print(f"\n{record['model']} on {record['dataset']}, {record['task']}, {over}")
    columns = {"test": record.metrics["test"], "validation": record.metrics["val"]}
    columns |= {f"{name} (test)": scores for name, scores in record["baselines"].items()}
    rows = [["", *columns]]
    rows += [[name, *(_score(scores.get(name)) for scores in columns.values())] for name in columns["test"]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  " + "   ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
    recipe = record.fields.get("recipe") or {}
    if (published := recipe.get("published")) and not recipe["changed"]:
        print(f"Published {published['metric']}: {published['value']} ({published['source']})")
    print(f"Record: {record.folder / 'result.json'}")


def _score(summary: dict[str, Any] | None) -> str:
    if summary is None:
        return "-"
    return f"{summary['mean']:.4f}" + (f" ± {summary['std']:.4f}" if len(summary["values"]) > 1 else "")
