"""The raw files of named data sets: from the mirror if one is set, and otherwise from the network."""

import gzip
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from graphbench.catalogue import Entry
from graphbench.errors import DataError
from graphbench.storage import file_digest, write_atomically


@dataclass(frozen=True)
class RemoteFile:
    path: str  # below a mirror's root
    url: str | None
    sha256: str | None


def cache_folder() -> Path:
    return Path(os.environ.get("GRAPHBENCH_CACHE") or platformdirs.user_cache_dir("graphbench")).expanduser()


def remote_files(entry: Entry) -> list[RemoteFile]:
    """`meta.served_as` gives a file's name at `meta.url`, where that differs. Without a URL, only a mirror has it."""
    meta = entry.meta
    served = meta.get("served_as", {})
    return [
        RemoteFile(f"{meta['folder']}/{name}", meta["url"] and meta["url"] + served.get(name, name), sha)
        for name, sha in meta.get("files", {}).items()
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


@contextmanager
def unpinned(*paths: Path) -> Iterator[None]:
    """Read raw files that have no checksum inside this. Only their reader can tell that they are damaged."""
    try:
        yield
    except DataError as error:
        again = "fetch it again with 'graphbench download'" if _mirror() else "run again to download it afresh"
        raise DataError(
            f"{error} If the file is damaged, delete {' and '.join(map(str, paths))}, and {again}."
        ) from error


def _mirror() -> Path | None:
    folder = os.environ.get("GRAPHBENCH_DATA_MIRROR")
    return Path(folder).expanduser() if folder else None


def _is_sound(path: Path, file: RemoteFile) -> bool:
    return path.is_file() and (file.sha256 is None or file_digest(path) == file.sha256)


def _check_mirrored(mirror: Path, file: RemoteFile, name: str) -> None:
    path = mirror / file.path
    if not _is_sound(path, file):
        if file.url is None:
            raise _no_source(file, name)
        fault = "is corrupt: its checksum is not the published one" if path.is_file() else "is missing"
        raise DataError(
            f"{path} {fault}. GRAPHBENCH_DATA_MIRROR replaces the network, so run "
            f"'graphbench download {name} --to {mirror}' where there is internet, or unset the variable."
        )


def _no_source(file: RemoteFile, name: str) -> DataError:
    return DataError(
        f"dataset={name} has no address to download it from. It needs a sound copy of {file.path} in the folder that "
        f"GRAPHBENCH_DATA_MIRROR names; see 'graphbench describe {name}'."
    )


def _download(file: RemoteFile, root: Path, name: str) -> None:
    """pooch verifies TLS and the checksum on a temporary file and then renames it, so racing jobs are safe."""
    path = root / file.path
    if _is_sound(path, file):
        return
    if file.url is None:
        raise _no_source(file, name)
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    print(f"Downloading {file.url}", file=sys.stderr)
    path.parent.mkdir(parents=True, exist_ok=True)
    transfer = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), chunk_size=1 << 16, timeout=(10, 60))

    def downloader(url: str, scratch: str, owner: object) -> None:
        transfer(url, scratch, owner)
        if url.endswith(".gz") and path.suffix != ".gz":  # a mirror keeps this one unpacked
            Path(scratch).write_bytes(gzip.decompress(Path(scratch).read_bytes()))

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
    except (ValueError, gzip.BadGzipFile, EOFError, zlib.error) as error:
        cause = "its checksum is not the published one" if isinstance(error, ValueError) else "it cannot be unpacked"
        raise DataError(
            f"The download of {file.url} is corrupt: {cause}, so it was deleted. "
            "Try again; if it fails again, a proxy or the source has changed the file."
        ) from error
