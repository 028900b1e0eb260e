"""The raw files of named data sets: from the mirror if one is set, and otherwise from the network."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from graphbench.catalogue import Entry
from graphbench.errors import DataError
from graphbench.storage import file_digest, write_atomically


@dataclass(frozen=True)
class RemoteFile:
    path: str  # below a mirror's root
    url: str
    sha256: str | None


def cache_folder() -> Path:
    return Path(os.environ.get("GRAPHBENCH_CACHE") or platformdirs.user_cache_dir("graphbench")).expanduser()


def remote_files(entry: Entry) -> list[RemoteFile]:
    meta = entry.meta
    return [
        RemoteFile(f"{meta['folder']}/{name}", meta["url"] + name, sha) for name, sha in meta.get("files", {}).items()
    ]


def fetch(entry: Entry) -> Path:
    """The folder that holds the data set's raw files, all checked."""
    mirror = _mirror()
    root = mirror or cache_folder() / "downloads"
    for file in remote_files(entry):
        if mirror:
            _check_mirrored(mirror, file, entry.name)
        else:
            _download(file, root, entry.name)
    return root / entry.meta["folder"]


def fill_mirror(entry: Entry, root: Path) -> int:
    """Put the data set's raw files under `root`, keeping those that are there and sound. Returns their number."""
    files, mirror = remote_files(entry), _mirror()
    for file in files:
        if _is_sound(root / file.path, file):
            continue
        if mirror and mirror.resolve() != root.resolve():
            _check_mirrored(mirror, file, entry.name)
            write_atomically(root / file.path, (mirror / file.path).read_bytes())
        else:
            _download(file, root, entry.name)
    return len(files)


def _mirror() -> Path | None:
    folder = os.environ.get("GRAPHBENCH_DATA_MIRROR")
    return Path(folder).expanduser() if folder else None


def _is_sound(path: Path, file: RemoteFile) -> bool:
    return path.is_file() and (file.sha256 is None or file_digest(path) == file.sha256)


def _check_mirrored(mirror: Path, file: RemoteFile, name: str) -> None:
    path = mirror / file.path
    if not _is_sound(path, file):
        fault = "is corrupt: its checksum is not the published one" if path.is_file() else "is missing"
        raise DataError(
            f"{path} {fault}. GRAPHBENCH_DATA_MIRROR replaces the network, so run "
            f"'graphbench download {name} --to {mirror}' where there is internet, or unset the variable."
        )


def _download(file: RemoteFile, root: Path, name: str) -> None:
    """pooch verifies TLS and the checksum on a temporary file and then renames it, so racing jobs are safe."""
    path = root / file.path
    if _is_sound(path, file):
        return
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    print(f"Downloading {file.url}", file=sys.stderr)
    path.parent.mkdir(parents=True, exist_ok=True)
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), chunk_size=1 << 16, timeout=(10, 60))
    try:
        pooch.retrieve(file.url, file.sha256, path.name, path.parent, downloader=downloader)
    except requests.RequestException as error:
        if isinstance(error, requests.exceptions.SSLError):
            cause = "its TLS certificate could not be verified"
        elif error.response is not None:
            cause = f"the server answered {error.response.status_code}"
        else:
            cause = "there is no network connection to it, or the connection broke"
        raise DataError(
            f"Cannot download {file.url}: {cause}. Try again; or run 'graphbench download {name} --to DIR' where "
            "there is internet, copy DIR here and set GRAPHBENCH_DATA_MIRROR=DIR."
        ) from error
    except ValueError as error:
        raise DataError(
            f"The download of {file.url} is corrupt: its checksum is not the published one, so it was deleted. "
            "Try again; if it fails again, a proxy or the source has changed the file."
        ) from error
