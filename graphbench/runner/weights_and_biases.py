"""Lightning's W&B logger, made safe for batch jobs: one W&B run for each of ours, and never a prompt."""

import netrc
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from pytorch_lightning.loggers import WandbLogger

from graphbench.results.record import Record
from graphbench.storage import digest

_TAG_LENGTH = 64  # W&B's limit
_INIT_SECONDS = 30.0


class WandbCopy(WandbLogger):
    def __init__(
        self,
        record: Record,
        note: Callable[[str], None],
        project: str | None,
        entity: str | None,
        group: str | None,
        tags: list[str],
        mode: Literal["auto", "online", "offline", "disabled"],
    ) -> None:
        os.environ.setdefault("WANDB_ERROR_REPORTING", "false")
        import wandb

        wanted = os.environ.get("WANDB_MODE", mode) if mode == "auto" else mode
        settings: dict[str, Any] = {"silent": True, "console": "off", "init_timeout": _INIT_SECONDS}
        if wanted in ("auto", "online") and not has_credentials():
            note(
                f"W&B is offline, as there are no credentials. Upload later: wandb sync {record.folder}/wandb/offline-*"
            )
            wanted = "offline"
        if wanted in ("offline", "disabled"):
            settings["x_disable_stats"] = True
        if wanted != "auto":  # else W&B's own choice stands, such as that of `wandb offline`
            settings["mode"] = wanted
        sweep = record.fields.get("sweep")
        given = None if sweep else os.environ.get("WANDB_RUN_ID")  # a W&B agent names the run that it waits for
        run = wandb.init(
            dir=record.folder,
            id=given or digest(record.folder.name),
            name=record.folder.name,
            project=project or os.environ.get("WANDB_PROJECT", "graphbench"),
            entity=entity,
            group=group or os.environ.get("WANDB_RUN_GROUP") or sweep,
            tags=list(dict.fromkeys([*(record[key][:_TAG_LENGTH] for key in ("dataset", "model", "task")), *tags])),
            resume="allow" if wanted in ("auto", "online") else None,
            reinit="create_new",  # the caller may have a run of its own open
            settings=wandb.Settings(**settings),
        )
        run.define_metric("epoch")
        run.define_metric("*", step_metric="epoch")
        super().__init__(experiment=run)

    def log_metrics(self, metrics: Any, step: int | None = None) -> None:
        """Each seed, fold and stage counts its epochs from 1, and W&B's own step may only rise."""
        super().log_metrics(metrics if step is None else {"epoch": step, **metrics})

    def finalize(self, status: str) -> None:
        self.experiment.finish(exit_code=int(status != "success"))


def has_credentials() -> bool:
    """W&B's own check calls its server, or rewrites its settings."""
    if os.environ.get("WANDB_API_KEY") or os.environ.get("WANDB_IDENTITY_TOKEN_FILE"):
        return True
    host = urlsplit(os.environ.get("WANDB_BASE_URL", "https://api.wandb.ai")).netloc
    for path in [os.environ["NETRC"]] if os.environ.get("NETRC") else ["~/.netrc", "~/_netrc"]:
        with suppress(OSError, ValueError, netrc.NetrcParseError):
            if netrc.netrc(Path(path).expanduser()).hosts.get(host, ("", "", ""))[2]:
                return True
    return False
