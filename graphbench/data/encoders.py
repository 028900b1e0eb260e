"""One column of a user's table as numbers. Each encoder is fitted on the training rows, and is plain JSON."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import scipy.sparse as sp

from graphbench.data.dataset import Column

MOST_CATEGORIES, MOST_WORDS = 1000, 5000  # of one column; the commonest are kept
_FEW_TEXTS = 50  # with fewer, even a word that occurs once is kept
_FARTHEST = 1e9  # in units of the greatest training value, which keeps any outlier within single precision
# Chinese and Japanese are written without spaces, so each of their characters counts as a word.
_IDEOGRAPH, _NOT_WORD = r"([\p{Han}\p{Hiragana}\p{Katakana}])", r"[^\pL\pN\pM]+"


@dataclass(frozen=True)
class Number:
    """The value over `unit`, with the median for a missing one; and if training rows have gaps, a mark for those."""

    name: str
    fill: float
    unit: float
    marked: bool
    kind: str = "number"

    @classmethod
    def fit(cls, column: Column, rows: np.ndarray, rescale: bool) -> "Number":
        values = column.values[rows]
        known = values[~np.isnan(values)]
        if not len(known):
            return cls(column.name, 0.0, 0.0, False)
        fill = float(np.quantile(known, 0.5, method="lower"))
        return cls(column.name, fill, float(np.abs(known).max() or 1) if rescale else 1.0, len(known) < len(values))

    @property
    def width(self) -> int:
        """Of the marks. The value itself is scaled together with the ready-made features."""
        return int(self.marked)

    def values(self, column: Column) -> np.ndarray:
        if not self.unit:  # no training row had a value, so nothing was learned about it
            return np.zeros(len(column.values))
        values = np.where(np.isnan(column.values), self.fill, column.values)
        with np.errstate(over="ignore"):
            return values if self.unit == 1 else np.clip(values / self.unit, -_FARTHEST, _FARTHEST)

    def __call__(self, column: Column) -> sp.csr_array:
        return _one_hot(np.where(np.isnan(column.values), 0, -1), 1)


@dataclass(frozen=True)
class Category:
    """One-hot. A missing cell is the category "", and one that training did not see is all zeros."""

    name: str
    terms: list[str]
    kind: str = "category"

    @classmethod
    def fit(cls, column: Column, rows: np.ndarray, most: int) -> "Category":
        strings = _strings(column)
        return cls(column.name, _commonest(strings, _uses(column, rows), min(most, MOST_CATEGORIES))[0])

    @property
    def width(self) -> int:
        return len(self.terms)

    def __call__(self, column: Column) -> sp.csr_array:
        return _one_hot(_places(_strings(column), self.terms)[column.values], self.width)


@dataclass(frozen=True)
class Text:
    """TF-IDF of lower-cased words: (1 + log count) * idf, with each row scaled to length 1."""

    name: str
    terms: list[str]
    idf: list[float]
    kind: str = "text"

    @classmethod
    def fit(cls, column: Column, rows: np.ndarray, most: int) -> "Text":
        uses = _uses(column, rows)
        owners, words = _words(_strings(column).filter(uses > 0))
        encoded = words.dictionary_encode()
        counts = _counts(owners, encoded.indices.to_numpy(), (int(np.count_nonzero(uses)), len(encoded.dictionary)))
        texts = uses[uses > 0] @ (counts > 0)
        texts[texts < (1 if len(rows) < _FEW_TEXTS else 2)] = 0
        terms, texts = _commonest(encoded.dictionary, texts, min(most, MOST_WORDS))
        return cls(column.name, terms, (1 + np.log((1 + len(rows)) / (1 + texts))).tolist())

    @property
    def width(self) -> int:
        return len(self.terms)

    def __call__(self, column: Column) -> sp.csr_array:
        strings = _strings(column)
        owners, words = _words(strings)
        places = _places(words, self.terms)
        x = _counts(owners[places >= 0], places[places >= 0], (len(strings), self.width))
        x.data = (1 + np.log(x.data)) * np.array(self.idf)[x.indices]
        x.data /= np.repeat(np.sqrt(x.power(2).sum(1)), np.diff(x.indptr))
        return x[column.values]


Encoder: TypeAlias = Number | Category | Text
ENCODERS: dict[str, type[Encoder]] = {"number": Number, "category": Category, "text": Text}


def _strings(column: Column) -> Any:
    """The distinct cells and then "", which is what the code -1 of a missing cell picks."""
    import pyarrow as pa

    assert column.strings is not None
    return pa.concat_arrays([column.strings.arrow(), pa.array([""], pa.large_string())])


def _uses(column: Column, rows: np.ndarray) -> np.ndarray:
    assert column.strings is not None
    size = len(column.strings) + 1
    return np.bincount(column.values[rows] % size, minlength=size)


def _commonest(strings: Any, counts: np.ndarray, most: int) -> tuple[list[str], np.ndarray]:
    """Ties go by the alphabet, since the order of `strings` depends on rows outside training."""
    import pyarrow as pa

    table = pa.table({"term": strings, "count": counts}).filter(counts > 0)
    table = table.sort_by([("count", "descending"), ("term", "ascending")])[:most]
    return table["term"].to_pylist(), table["count"].to_numpy()


def _places(strings: Any, terms: list[str]) -> np.ndarray:
    import pyarrow as pa
    import pyarrow.compute as pc

    return pc.index_in(strings, pa.array(terms, strings.type)).fill_null(-1).to_numpy()


def _words(strings: Any) -> tuple[np.ndarray, Any]:
    """The number of each word's string, and the words."""
    import pyarrow.compute as pc

    plain = pc.replace_substring_regex(pc.utf8_lower(pc.utf8_normalize(strings, "NFKC")), _IDEOGRAPH, r" \1 ")
    lists = pc.split_pattern_regex(plain, _NOT_WORD)
    words = pc.list_flatten(lists)
    real = pc.not_equal(words, "")
    return pc.list_parent_indices(lists).filter(real).to_numpy(), words.filter(real)


def _counts(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sp.csr_array:
    return sp.coo_array((np.ones(len(rows)), (rows, columns)), shape=shape).tocsr()


def _one_hot(places: np.ndarray, width: int) -> sp.csr_array:
    rows = np.flatnonzero(places >= 0)
    return _counts(rows, places[rows], (len(places), width))
