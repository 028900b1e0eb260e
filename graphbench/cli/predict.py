"""`predict`: writing a run's predictions."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from graphbench import api


def add_predict(parser: ArgumentParser) -> None:
    parser.description = "Write a finished run's predictions, for its own data or for new data."
    parser.add_argument("folder", metavar="RUN_DIR")
    parser.add_argument(
        "overrides", nargs="*", metavar="dataset.KEY=VALUE", help="new data, such as dataset.path=new.csv"
    )
    parser.add_argument(
        "--out", required=True, type=Path, metavar="FILE", help="ending in .csv, .tsv, .parquet or .xlsx"
    )
    parser.add_argument(
        "--pairs", type=Path, metavar="FILE", help="links and edges: score the pairs of ids in this table"
    )
    parser.add_argument("--top", type=int, metavar="K", help="links: how many new ones to list for each node (10)")
    parser.add_argument(
        "--nodes", type=Path, metavar="FILE", help="links: list new ones only for the ids in this table"
    )
    parser.add_argument("--embeddings", action="store_true", help="write each node's or graph's vector instead")
    parser.add_argument("--seed", type=int, help="use only this seed; the default averages all")
    parser.add_argument("--fold", type=int, help="use only this fold; the default averages all")
    parser.add_argument("--quiet", action="store_true", help="print only the result")
    parser.set_defaults(action=_predict)


def _predict(arguments: Namespace) -> None:
    names = ("out", "pairs", "top", "nodes", "embeddings", "seed", "fold", "config_dir", "quiet")
    table = api.predict_table(
        arguments.folder, *arguments.overrides, **{name: getattr(arguments, name) for name in names}
    )
    print(f"Wrote {len(table):,} rows to {arguments.out}")
