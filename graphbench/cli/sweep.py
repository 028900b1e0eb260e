"""`graphbench -m`: running a sweep, and printing what came of it."""

import sys
from argparse import Namespace
from collections import Counter

import yaml

from graphbench.catalogue import Catalogue
from graphbench.errors import RunError
from graphbench.sweeps.sweep import Sweep


def run_sweep(arguments: Namespace) -> None:
    sweep = Sweep(arguments.overrides, Catalogue(arguments.config_dir))
    if arguments.cfg:
        configs = (point.job.config for point in sweep.points)
        print(yaml.safe_dump_all(configs, sort_keys=False, allow_unicode=True), end="")
        return
    outcomes = sweep.run(arguments.quiet)
    from graphbench.results.compare import comparison
    from graphbench.results.tables import render

    if not arguments.quiet:
        counts = Counter(outcome.state for outcome in outcomes)
        print(f"\nJobs: {', '.join(f'{count} {state}' for state, count in counts.items())}\n", file=sys.stderr)
    if folders := [outcome.folder for outcome in outcomes if outcome.finished and outcome.folder]:
        print(render(comparison(list(dict.fromkeys(folders)))).rstrip("\n"), flush=True)
    unfinished = [
        f"\n  {point.label}: {outcome}" + (f"\n    {outcome.folder}" if outcome.folder else "")
        for point, outcome in zip(sweep.points, outcomes, strict=True)
        if not outcome.finished
    ]
    if unfinished:
        raise RunError(
            f"{len(unfinished)} of {len(outcomes)} jobs did not finish. {sweep.how_to_go_on}" + "".join(unfinished)
        )
