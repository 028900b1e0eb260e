"""`download`: filling a data mirror."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from graphbench.catalogue import Catalogue
from graphbench.data.download import fill_mirror


def add_download(parser: ArgumentParser) -> None:
    parser.description = "Put data sets' raw files in a folder that GRAPHBENCH_DATA_MIRROR can name."
    parser.add_argument("names", nargs="+", metavar="NAME")
    parser.add_argument("--to", required=True, type=Path, metavar="DIR")
    parser.set_defaults(action=_download)


def _download(arguments: Namespace) -> None:
    catalogue, folder = Catalogue(arguments.config_dir), arguments.to.expanduser()
    for entry in [catalogue.entry("dataset", name) for name in arguments.names]:
        count = fill_mirror(entry, folder)
        print(f"{entry.name}: {count} file{'s' * (count > 1)} in {folder}" if count else f"{entry.name} needs no files")
