"""Serving the page to this machine alone."""

import os
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from graphbench.errors import ConfigError

HOST = "127.0.0.1"

# Left alone, Streamlit listens on every interface, reports usage and asks an outside host for this machine's address.
_FLAGS = (
    f"--server.address={HOST}",
    "--server.headless=true",
    "--browser.gatherUsageStats=false",
    f"--server.allowedHosts={HOST}",
    "--server.allowedHosts=localhost",
    "--server.enableCORS=true",
    "--server.baseUrlPath=",
    "--server.fileWatcherType=none",
    "--logger.level=warning",
    "--logger.hideWelcomeMessage=true",
    "--client.toolbarMode=minimal",
    "--client.showErrorLinks=false",
    "--runner.magicEnabled=false",
    "--runner.postScriptGC=false",  # a full collection after each click would visit every run's record
    "--theme.light.primaryColor=#2563eb",
    "--theme.dark.primaryColor=#60a5fa",
    "--theme.baseFontSize=15",
)


def serve(folders: Sequence[Path], port: int, browser: bool) -> None:
    """Returns when interrupted. Port 0 takes a free one."""
    port = _free(port)
    from streamlit import net_util
    from streamlit.web import cli

    # Whatever its flags, Streamlit looks these up when a page of another site tries to connect.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    threading.Thread(target=_announce, args=(folders, port, browser), daemon=True).start()
    page = Path(__file__).with_name("page.py")
    cli.main(["run", str(page), *_FLAGS, f"--server.port={port}", "--", *map(str, folders)], standalone_mode=False)


def _free(port: int) -> int:
    try:
        with socket.create_server((HOST, port)) as probe:
            return probe.getsockname()[1]
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno).lower() if isinstance(error, OSError) and error.errno else "it is out of range"
        raise ConfigError(
            f"Port {port} cannot be used: {cause}. Choose another with --port, or any free one with --port 0."
        ) from None


def _announce(folders: Sequence[Path], port: int, browser: bool) -> None:
    """Say where the page is once it answers, and read the runs while the browser starts."""
    while True:
        with socket.socket() as probe:
            if not probe.connect_ex((HOST, port)):
                break
        time.sleep(0.03)
    address = f"http://{HOST}:{port}"
    print(f"The dashboard is at {address} (Ctrl-C stops it)", flush=True)
    # With no screen, `webbrowser` would start a text browser in this terminal.
    if browser and (sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    from graphbench.dashboard import app

    app.prepare(folders)
