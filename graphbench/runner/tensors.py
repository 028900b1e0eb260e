"""Files of tensors and plain containers. Loading one never runs code."""

import io
import zipfile
from pathlib import Path
from typing import Any

import torch

from graphbench.errors import RunError
from graphbench.storage import write_atomically


def save_tensors(path: Path, value: object) -> None:
    buffer = io.BytesIO()  # torch.save on a file reports a full disk as an obscure RuntimeError
    torch.save(value, buffer)
    write_atomically(path, buffer.getvalue())


def load_tensors(path: Path, cure: str) -> Any:
    try:
        with zipfile.ZipFile(path) as archive:
            if archive.testzip():  # torch.load does not look at the checksums
                raise ValueError("wrong checksum")
        return torch.load(path, map_location="cpu", weights_only=True)
    except MemoryError:
        raise
    except Exception as error:  # damaged bytes make the unpickler raise nearly anything
        raise RunError(f"{path} is missing, corrupt, or holds more than tensors. {cure}") from error
