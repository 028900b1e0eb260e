"""`tune`: searching settings and models."""

import shlex
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from importlib import resources
from textwrap import indent

from graphbench import api
from graphbench.cli.train import print_result

_HELP = """\
Search on validation scores, then train the winner over several seeds (5 unless set) and test it once.
The same command continues a stopped search, or joins a running one.

  graphbench tune dataset=cora model=gcn,gat tune.trials=50
  graphbench tune dataset=cora model.hidden=16,64 'train.lr=tag(log,interval(1e-3,0.1))' model.layers=2

settings, as tune.KEY=VALUE:
"""


def add_tune(parser: ArgumentParser) -> None:
    settings = (resources.files("graphbench.configs") / "tune.yaml").read_text(encoding="utf-8")
    parser.description, parser.formatter_class = _HELP + indent(settings, "  "), RawDescriptionHelpFormatter
    parser.add_argument(
        "overrides", nargs="*", metavar="key=value", help="settings; one with several values is searched"
    )
    parser.add_argument("--quiet", action="store_true", help="print only the result")
    parser.set_defaults(action=_tune)


def _tune(arguments: Namespace) -> None:
    record = api.tune(*arguments.overrides, config_dir=arguments.config_dir, quiet=arguments.quiet)
    print_result(record)
    tuned = record["tuned"]
    for fold, values in enumerate(tuned["folds"]):
        where = f" in fold {fold}" if len(tuned["folds"]) > 1 else ""
        print(f"Best{where}: " + " ".join(f"{key}={'null' if x is None else x}" for key, x in values.items()))
    folders = [*arguments.config_dir, str(record.folder.parent / "studies" / tuned["study"])]
    words = [word for folder in folders for word in ("--config-dir", folder)]
    print(f"Use it with: {shlex.join(['graphbench', *words, 'experiment=best'])}")
