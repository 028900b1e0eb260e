"""The `graphbench` command."""

import argparse
import gc
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from graphbench.errors import ConfigError, GraphbenchError, explained, suggestion
from graphbench.version import VERSION

# Each command's module in this package, which has its `add_<command>(parser)` and is imported only when needed.
_COMMANDS = {
    "tune": "tune",
    "predict": "predict",
    "resume": "train",
    "compare": "compare",
    "dashboard": "dashboard",
    "list": "browse",
    "describe": "browse",
    "download": "download",
}

_HELP = """\
Train a graph network, select it on validation data and test it once.

  graphbench                                    a GCN on an embedded data set; works offline
  graphbench dataset=cora model=gat seeds=10    mean and spread over ten seeds
  graphbench experiment=gcn_cora                a paper's set-up, beside its published score
  graphbench -m model=gcn,gat seed=0,1          every combination, then a table
  graphbench dataset=files dataset.edges=edges.csv dataset.nodes=nodes.csv dataset.label=COLUMN

commands (each has its own --help):
  tune SETTINGS                search settings and models on validation data, then test the winner once
  compare [DIR] [--format F]   models by data sets, and whether the leader's lead is real
  dashboard [DIR]              a local page of results and learning curves
  predict RUN_DIR --out FILE   predictions or embeddings, under your own ids
  resume RUN_DIR               finish a run that was stopped or failed
  list KIND [--json]           models, attacks, datasets, tasks, experiments, optimizers, schedulers, loggers
  describe NAME                what it is and its options; 'describe settings' shows every common one
  download NAME... --to DIR    fill a data mirror for a machine without internet

common settings:
  task, seed, seeds, folds, output_dir, trainer=cpu|gpu, optimizer=NAME, scheduler=NAME, logger=wandb|csv,
  train.epochs, train.patience, train.lr, train.weight_decay, train.batch_size, train.monitor,
  train.class_weight, split.kind, split.seed, split.train, split.val, model.hidden, model.layers, model.dropout

sweeps (-m):
  values as a,b or range(1,5) or glob(g*); rerun=true trains finished jobs again;
  hydra/launcher=joblib|submitit_local|submitit_slurm|ray and hydra.launcher.KEY=VALUE run jobs in parallel

environment:
  GRAPHBENCH_CACHE          where downloads and converted data are kept
  GRAPHBENCH_DATA_MIRROR    a folder of raw files that replaces the network
  GRAPHBENCH_TRACEBACK=1    show where an error was raised
"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ConfigError(f"{message[0].upper()}{message[1:]}. See '{self.prog} --help'.")


def main() -> NoReturn:
    # Training frees its tensors by reference counts. Full collections would only scan the imports' million objects.
    gc.set_threshold(50_000, 20, 100)
    code = execute(sys.argv[1:])
    gc.freeze()  # saves a second at exit
    sys.exit(code)


def execute(words: Sequence[str]) -> int:
    """Run a command line, and return its exit code: 2 for a wrong command, 1 for a failed one, 130 if interrupted."""
    try:
        arguments = _parse(words)
        arguments.action(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt as interrupt:
        print(f"Interrupted. {interrupt}".strip(), file=sys.stderr)
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as raised:
        error = explained(raised)
        if not isinstance(error, GraphbenchError) or os.environ.get("GRAPHBENCH_TRACEBACK"):
            raise
        print(f"error: {error}", file=sys.stderr)
        return 2 if isinstance(error, ConfigError) else 1
    return 0


def _parse(words: Sequence[str]) -> argparse.Namespace:
    if words and words[0] in _COMMANDS:
        parser = _Parser(f"graphbench {words[0]}", allow_abbrev=False)
        _add(words[0], _COMMANDS[words[0]], parser)
        words = words[1:]
    elif words and words[0].isidentifier() and not any(word.startswith("=") for word in words[1:2]):
        hint = suggestion(words[0], _COMMANDS)
        raise ConfigError(f"{words[0]!r} is not a command, and settings are written key=value. {hint}")
    else:
        formatter = argparse.RawDescriptionHelpFormatter
        parser = _Parser("graphbench", description=_HELP, formatter_class=formatter, allow_abbrev=False)
        parser.add_argument("--version", action="version", version=f"graphbench {VERSION}")
        _add("train", "train", parser)
    parser.add_argument("--config-dir", action="append", default=[], metavar="DIR", help="a folder of your own configs")
    return parser.parse_intermixed_args(words)


def _add(command: str, module: str, parser: argparse.ArgumentParser) -> None:
    getattr(importlib.import_module(f"graphbench.cli.{module}"), f"add_{command}")(parser)
