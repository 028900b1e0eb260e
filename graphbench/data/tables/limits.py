"""How large a user's file may be, and unpacking that stops at the limit."""

import bz2
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any

import pyarrow as pa

from graphbench.errors import DataError

MAX_BYTES = 4 << 30  # of one file, unpacked
MAX_RATIO = 100  # of unpacked to packed bytes,
ANY_RATIO_BELOW = 64 << 20  # for files that unpack to more than this
MAX_LINE = 2 << 20  # bytes
MAX_COLUMNS = 20_000
MAX_CELLS = 1_000_000_000
MAX_EXCEL_CELLS = 10_000_000

_OPENERS: dict[str, Callable[[Any], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda file: pa.CompressedInputStream(file, "zstd"),
}
PACKED = (*_OPENERS, ".zip")


def check_size(source: object, size: int, packed: int | None = None) -> None:
    """Refuse `size` bytes, which came out of `packed` bytes."""
    if size > MAX_BYTES:
        raise DataError(f"{source} holds more than the limit of {MAX_BYTES >> 30} GiB. Use a part of the data.")
    if packed is not None and size > max(ANY_RATIO_BELOW, MAX_RATIO * packed):
        raise DataError(
            f"{source} unpacks to more than {ANY_RATIO_BELOW >> 20} MiB and {MAX_RATIO} times its size, which is the "
            "limit for compressed files. If you trust it, give the data uncompressed."
        )


def check_shape(source: object, rows: int, columns: int, cells: int = MAX_CELLS) -> None:
    if columns > MAX_COLUMNS or rows * columns > cells:
        raise DataError(
            f"{source} is past the limit of {MAX_COLUMNS:,} columns or {cells:,} cells for its format. "
            "Use a part of the data, or another format."
        )


@contextmanager
def open_zip(path: Path, file: Any = None) -> Iterator[zipfile.ZipFile]:
    """The archive at `path` (or in `file`), whose members can be read within the limits. Damage is a `DataError`."""
    with _unpacking(path), zipfile.ZipFile(file or path) as archive:
        members = archive.infolist()
        for member in members:
            # zipfile stops a deflated member at its declared size, but unpacks other methods without a bound.
            if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise DataError(f"{path}: {member.filename} is encrypted, or not packed by deflate. Unpack it first.")
        check_size(path, sum(member.file_size for member in members), path.stat().st_size)
        yield archive


def unpack(path: Path) -> tuple[str, bytes]:
    """The name and the bytes of a file, or of the one file that it packs."""
    suffix = path.suffix.lower()
    if path.is_dir():
        raise DataError(f"{path} is a folder. Give the path of a file.")
    check_size(path, path.stat().st_size)
    if suffix not in PACKED or not path.stat().st_size:
        return path.name, path.read_bytes()
    if suffix == ".zip":
        with open_zip(path) as archive:
            files = [member for member in archive.infolist() if not member.is_dir()]
            files = [member for member in files if not PurePosixPath(member.filename).name.startswith(".")]
            if len(files) != 1:
                raise DataError(f"{path} holds {len(files)} files, not one. Unpack it, and give the file's path.")
            with archive.open(files[0]) as stream:
                return files[0].filename, _drain(stream, path, lambda: files[0].compress_size)
    with path.open("rb") as file, _unpacking(path), _OPENERS[suffix](file) as stream:
        return path.stem, _drain(stream, path, file.tell)


def _drain(stream: Any, path: Path, packed: Callable[[], int]) -> bytes:
    """The ratio is checked as the stream goes, so a bomb is stopped early however large it is."""
    pieces, size = [], 0
    while piece := stream.read(4 << 20):
        pieces.append(piece)
        size += len(piece)
        check_size(path, size, packed())
    return b"".join(pieces)


@contextmanager
def _unpacking(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError) as error:
        if isinstance(error, OSError) and error.errno not in (None, 22):  # a bad offset makes zipfile seek backwards
            raise
        raise DataError(f"{path} is truncated or damaged ({error}). Copy or download it again.") from error
