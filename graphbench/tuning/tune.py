"""A whole `tune` command: the search, the winner as a config, and its one run on the test part."""

import contextlib
import glob
import math
import time
from typing import Any

import joblib
import yaml
from filelock import FileLock

from graphbench.catalogue import Catalogue
from graphbench.config.job import FOLD_SECTIONS, INCIDENTAL, Job
from graphbench.errors import RunError
from graphbench.process import heavy_imports
from graphbench.results.record import Record
from graphbench.runner import run as runner
from graphbench.runner.progress import Progress
from graphbench.storage import digest, write_atomically
from graphbench.tuning.search import Search
from graphbench.tuning.space import Space
from graphbench.tuning.study import Study, point, settings_of


def tune(space: Space, graph: Any, progress: Progress) -> Record:
    settings = space.settings
    search = Search(space, graph, progress)
    study, run = search.study, search.first.run
    progress.note(f"Study: {study.folder}")
    deadline = time.time() + 60 * (settings.minutes or math.inf)
    try:
        if settings.workers > 1:
            threads = run.threads or max(1, joblib.cpu_count() // settings.workers)
            arguments = (space.texts, space.catalogue.user_dirs, graph, progress.quiet, deadline, threads)
            joblib.Parallel(settings.workers)(joblib.delayed(_work)(*arguments) for _ in range(settings.workers))
        else:
            search.run(deadline, run.threads)
        for fold in range(run.folds):
            study.wait(fold)
    except KeyboardInterrupt:
        raise KeyboardInterrupt("The same command continues the search.") from None
    del search
    with FileLock(study.folder / "locks" / "winner"):  # of several processes, one tests and the others read
        return _test_winner(study, run.folds, graph, progress)


def _work(texts: list[str], folders: list[Any], graph: Any, quiet: bool, deadline: float, threads: int) -> None:
    with heavy_imports():
        search = Search(Space(texts, Catalogue(folders)), graph, Progress(quiet))
    search.run(deadline, threads)


def _test_winner(study: Study, folds: int, graph: Any, progress: Progress) -> Record:
    """Each fold is trained with the settings that won inside it, as one fold's validation part is another's test."""
    space, winners = study.space, [winner for fold in range(folds) if (winner := study.best(fold))]
    if len(winners) < folds:
        raise RunError(f"Every trial of {study.folder} failed. See their messages, and narrow the ranges.")
    jobs = [space.job(*point(winner)) for winner in winners]
    config = jobs[0].config
    if folds > 1:
        config = config | {"per_fold": [{key: job.config[key] for key in FOLD_SECTIONS} for job in jobs]}
    write_atomically(study.folder / "experiment" / "best.yaml", _recipe(config))

    job = Job(config, space.catalogue)
    job.overrides = space.overrides(*point(winners[0])) if folds == 1 else None
    record = _earlier_run(study, job)
    if record is None:
        trials = sum(len(study.trials(fold)) for fold in range(folds))
        tuned = {"study": study.folder.name, "trials": trials, "folds": [settings_of(winner) for winner in winners]}
        tuned["winner"] = digest(job.decisive)
        record = runner.start(job, progress, graph, tuned=tuned)
    elif record.status != "finished":
        record = runner.resume(record, space.catalogue, progress, config["logger"])
    study.write_summary(run=record.folder.name)
    return record


def _earlier_run(study: Study, job: Job) -> Record | None:
    """The run of this winner, if one was begun."""
    wanted = (study.folder.name, digest(job.decisive))
    for folder in study.folder.parent.parent.glob(f"*_{glob.escape(job.model.name)}_*"):
        with contextlib.suppress(RunError):
            record = Record.open(folder)
            if tuple(map(record.fields.get("tuned", {}).get, ("study", "winner"))) == wanted:
                return record
    return None


def _recipe(config: dict[str, Any]) -> str:
    groups = {key: value["name"] for key, value in config.items() if isinstance(value, dict) and "name" in value}
    local = ("trainer", *INCIDENTAL)
    settings = {
        key: {option: x for option, x in value.items() if option != "name"} if key in groups else value
        for key, value in config.items()
        if key not in local
    }
    defaults = [{f"override /{group}": name} for group, name in groups.items() if group not in local]
    recipe = {"defaults": defaults, "meta": {"about": "The winner of a search"}, **settings}
    return "# @package _global_\n" + yaml.safe_dump(_literal(recipe), sort_keys=False, allow_unicode=True)


def _literal(value: Any) -> Any:
    """So that Hydra reads a user's text as text, not as an interpolation."""
    if isinstance(value, dict):
        return {key: _literal(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_literal, value))
    return value.replace("${", "\\${") if isinstance(value, str) else value
