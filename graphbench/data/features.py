"""Turning raw features and a table's columns into a model's inputs, by statistics of the training rows alone."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import scipy.sparse as sp
import torch

from graphbench.data.dataset import Column, Matrix, Rows
from graphbench.data.encoders import ENCODERS, Category, Encoder, Number, Text
from graphbench.data.scaling import ROWS_AT_ONCE, Scaler
from graphbench.errors import DataError
from graphbench.ops import Features, Sparse
from graphbench.ops.features import SPARSE_BELOW
from graphbench.process import check_memory

MOST_TERMS = 20_000  # categories and words of all columns together, shared equally


@dataclass(frozen=True)
class Featuriser:
    """The ready-made features and the number columns, scaled; then marks for gaps, categories and words."""

    ready: int  # the width of `Rows.features`
    encoders: list[Encoder]
    scaler: Scaler

    @classmethod
    def fit(cls, data: Rows, rows: np.ndarray, scale: str) -> "Featuriser":
        most = MOST_TERMS // max(sum(column.kind != "number" for column in data.columns), 1)
        encoders: list[Encoder] = [
            Number.fit(column, rows, scale == "auto")
            if column.kind == "number"
            else (Text if column.kind == "text" else Category).fit(column, rows, most)
            for column in data.columns
        ]
        raw = _numbers(data, list(zip(encoders, data.columns, strict=True)))
        scaler = Scaler.fit(raw, rows, scale if raw.shape[1] else "none")
        return cls(0 if data.features is None else data.features.shape[1], encoders, scaler)

    @classmethod
    def from_schema(cls, schema: dict[str, Any]) -> "Featuriser":
        scaler = Scaler(schema["scale"], np.array(schema["centre"]), np.array(schema["spread"]))
        return cls(schema["ready"], [ENCODERS[column["kind"]](**column) for column in schema["columns"]], scaler)

    @property
    def width(self) -> int:
        return len(self.scaler.centre) + sum(encoder.width for encoder in self.encoders)

    def schema(self) -> dict[str, Any]:
        scaler = self.scaler
        scaling = {"scale": scaler.scale, "centre": scaler.centre.tolist(), "spread": scaler.spread.tolist()}
        return scaling | {"ready": self.ready, "columns": [asdict(encoder) for encoder in self.encoders]}

    def __call__(self, data: Rows, sparse: bool) -> Features:
        """[N, F] in single precision: `Sparse` if that is allowed and few values are non-zero."""
        pairs = self._match(data)
        raw = _numbers(data, pairs)
        rows, scaled = raw.shape
        blocks = [encoder(column).astype(np.float32) for encoder, column in pairs if encoder.width]
        stored = sum(np.count_nonzero(x) if isinstance(x, np.ndarray) else x.nnz for x in (raw, *blocks))
        features: Features
        with np.errstate(over="ignore"):
            if sparse and stored + rows * np.count_nonzero(self.scaler.centre) < SPARSE_BELOW * rows * self.width:
                x = self.scaler.sparse(sp.csr_array(raw, dtype=np.float64)).astype(np.float32)
                x = sp.hstack([x, *blocks], format="csr") if blocks else x
                values, features = x.data, Sparse.from_scipy(x)
            else:
                check_memory(4 * rows * self.width, "A dense feature matrix", "Use fewer feature columns.")
                values = np.empty((rows, self.width), np.float32)
                terms = sp.hstack(blocks, format="csr") if blocks else None
                for start in range(0, rows, ROWS_AT_ONCE):
                    part = slice(start, start + ROWS_AT_ONCE)
                    values[part, :scaled] = self.scaler.dense(raw[part])
                    if terms is not None:
                        values[part, scaled:] = terms[part].toarray()
                features = torch.from_numpy(values)
        if not np.isfinite(values).all():
            raise DataError("Some features are too large for single precision. Use features.scale=auto, or clip them.")
        return features

    def _match(self, data: Rows) -> list[tuple[Encoder, Column]]:
        """Each encoder with its column, found by name."""
        ready = 0 if data.features is None else data.features.shape[1]
        if ready != self.ready:
            raise DataError(f"The data has {ready} features, but the model was trained on {self.ready}. Give the same.")
        columns = {column.name: column for column in data.columns}
        for encoder in self.encoders:
            if encoder.name not in columns:
                raise DataError(f"The data has no column {encoder.name!r}, which the model was trained on. Add it.")
            if (kind := columns[encoder.name].kind) != encoder.kind:
                raise DataError(
                    f"Column {encoder.name!r} is a {kind} column, but the model was trained on a {encoder.kind} "
                    "column. Correct its cells."
                )
        return [(encoder, columns[encoder.name]) for encoder in self.encoders]


def _numbers(data: Rows, pairs: list[tuple[Encoder, Column]]) -> Matrix:
    """The ready-made features and the number columns, side by side."""
    numbers = [(encoder, column) for encoder, column in pairs if isinstance(encoder, Number)]
    if data.features is not None and not numbers:
        return data.features
    size = len(data.columns[0].values) if data.columns else len(data.ids or ())
    own = np.empty((size, len(numbers)), order="F")
    for at, (encoder, column) in enumerate(numbers):
        own[:, at] = encoder.values(column)
    if data.features is None:
        return own
    if sp.issparse(data.features):
        return sp.hstack([data.features, sp.csr_array(own)], format="csr")
    return np.hstack([data.features, own])
