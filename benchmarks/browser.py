"""The dashboard in a headless Chromium, driven through its DevTools protocol. Both stay on loopback."""

import contextlib
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")

_PATIENCE = 120  # seconds
_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-port=0 --hide-scrollbars"
)


class Page:
    def __init__(self, connection: ClientConnection) -> None:
        self._connection, self._numbers = connection, itertools.count()
        self._session: dict[str, str] = {}
        self.requests: list[str] = []  # every address that the page asked for
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Network.enable")
        self.call("Emulation.setDeviceMetricsOverride", width=1440, height=1000, deviceScaleFactor=1, mobile=False)

    def call(self, method: str, **parameters: Any) -> Any:
        number = next(self._numbers)
        self._connection.send(json.dumps({"id": number, "method": method, "params": parameters} | self._session))
        while (message := json.loads(self._connection.recv(_PATIENCE))).get("id") != number:
            if message.get("method") == "Network.requestWillBeSent":
                self.requests.append(message["params"]["request"]["url"])
        return message.get("result", {})

    def value(self, script: str) -> Any:
        return self.call("Runtime.evaluate", expression=script, returnByValue=True).get("result", {}).get("value")

    def wait(self, script: str) -> Any:
        """The script's value, once it is true."""
        return _until(lambda: self.value(script), script)

    def click(self, label: str) -> None:
        button = f"[...document.querySelectorAll('button')].find(b => b.innerText.trim() == {json.dumps(label)})"
        self.wait(f"{button}.click() ?? true")


@contextlib.contextmanager
def chromium() -> Iterator[Page]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        command = [str(CHROMIUM), *_FLAGS.split(), *root, f"--user-data-dir={profile}", "about:blank"]
        with _running(command, stderr=subprocess.DEVNULL):
            file = Path(profile, "DevToolsActivePort")
            port, path = _until(lambda: file.exists() and file.read_text().split(), "Chromium")
            with connect(f"ws://127.0.0.1:{port}{path}", max_size=None, max_queue=None, proxy=None) as connection:
                yield Page(connection)


@contextlib.contextmanager
def dashboard(folder: Path) -> Iterator[str]:
    """Runs the command, and gives the page's address."""
    command = [sys.executable, "-m", "graphbench", "dashboard", str(folder), "--port", "0", "--no-browser"]
    with _running(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout is not None
        yield next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))


@contextlib.contextmanager
def _running(command: list[str], **options: Any) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()


def _until(ask: Callable[[], Any], what: str) -> Any:
    deadline = time.monotonic() + _PATIENCE
    while not (answer := ask()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return answer
