"""The `graphbench` command."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from graphbench.cli import browse, download, predict, train
from graphbench.errors import ConfigError, GraphbenchError, explained, suggestion
from graphbench.version import VERSION

_COMMANDS = {
    "predict": predict.add_predict,
    "resume": train.add_resume,
    "list": browse.add_list,
    "describe": browse.add_describe,
    "download": download.add_download,
}

_HELP = """\
Train a graph network, select it on validation data and test it once.

  graphbench                                    a GCN on an embedded data set; works offline
  graphbench dataset=cora model=gat seeds=10    mean and spread over ten seeds
  graphbench experiment=gcn_cora                a paper's set-up, beside its published score
  graphbench dataset=files dataset.edges=edges.csv dataset.nodes=nodes.csv dataset.label=COLUMN

commands (each has its own --help):
  predict RUN_DIR --out FILE   predictions or embeddings, under your own ids
  resume RUN_DIR               finish a run that was stopped or failed
  list KIND [--json]           models, attacks, datasets, tasks, experiments, optimizers, schedulers
  describe NAME                what it is and its options; 'describe settings' shows every common one
  download NAME... --to DIR    fill a data mirror for a machine without internet

common settings:
  task, seed, seeds, folds, output_dir, trainer=cpu|gpu, optimizer=NAME, scheduler=NAME,
  train.epochs, train.patience, train.lr, train.weight_decay, train.batch_size, train.monitor,
  train.class_weight, split.kind, split.seed, split.train, split.val, model.hidden, model.layers, model.dropout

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
        _COMMANDS[words[0]](parser)
        words = words[1:]
    elif words and words[0].isidentifier() and not any(word.startswith("=") for word in words[1:2]):
        hint = suggestion(words[0], _COMMANDS)
        raise ConfigError(f"{words[0]!r} is not a command, and settings are written key=value. {hint}")
    else:
        formatter = argparse.RawDescriptionHelpFormatter
        parser = _Parser("graphbench", description=_HELP, formatter_class=formatter, allow_abbrev=False)
        parser.add_argument("--version", action="version", version=f"graphbench {VERSION}")
        train.add_train(parser)
    parser.add_argument("--config-dir", action="append", default=[], metavar="DIR", help="a folder of your own configs")
    return parser.parse_intermixed_args(words)
