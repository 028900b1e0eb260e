from datetime import UTC, datetime

import numpy as np
import pyarrow as pa
import pytest

from graphbench.data.tables.cells import numbers
from graphbench.data.tables.columns import read_split, read_times
from graphbench.data.tables.labels import read_labels
from graphbench.data.tables.table import Table
from graphbench.errors import DataError

NAN = float("nan")


def column(cells, **options):
    return Table(pa.table({"c": cells.split("|") if isinstance(cells, str) else cells}), "t.csv", **options)


@pytest.mark.parametrize(
    ("cells", "decimal", "expected"),
    [
        ("1|-2.5e1||NA|n/a|+.5", None, [1, -25, NAN, NAN, NAN, 0.5]),
        ("1,5|1.234,5|7", None, [1.5, 1234.5, 7]),
        ("1,234.5|1,234|\u22123", None, [1234.5, 1234, -3]),
        ("1 234|12", None, [1234, 12]),
        ("1,234|5", "comma", [1.234, 5]),
        ("1,234|5", "point", [1234, 5]),
        ("1.234|5", "comma", [1234, 5]),
        ("$5|$7.5", None, [5, 7.5]),
        ("5 kg|7 kg|", None, [5, 7, NAN]),
    ],
)
def test_numbers_in_usual_spellings(cells, decimal, expected):
    np.testing.assert_array_equal(numbers(column(cells, decimal=decimal), "c"), expected)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("5|1,234", "row 2: .*dataset.decimal"),
        ("1|2|3|many", "row 4: 'many' in column 'c' is not a number"),
        ("1.5|2.5|3.5|4,5", "row 4"),
        ("1|-inf", "row 2: column 'c' is infinite"),
        ("1||1e999", "row 3: column 'c' is infinite"),
    ],
)
def test_doubtful_numbers_are_refused(cells, message):
    with pytest.raises(DataError, match=message):
        numbers(column(cells), "c", required=False)


@pytest.mark.parametrize(
    "cells",
    [
        "2024-02-01|2024-02-13",
        "2024/2/1|2024/2/13",
        "01/02/2024|13/02/2024",
        "2/1/24|2/13/24",
        "01.02.2024 00:00|13.02.2024 00:00",
        "1 Feb 2024|February 13, 2024",
        "2024-02-01T05:30:00+05:30|2024-02-13T00:00:00Z",
        "2024-02-01|2024-02-13T01:00:00+0100",
        [datetime(2024, 2, 1), datetime(2024, 2, 13)],
    ],
    ids=str,
)
def test_times_in_usual_spellings(cells):
    assert read_times(column(cells), "c").tolist() == [datetime(2024, 2, d, tzinfo=UTC).timestamp() for d in (1, 13)]


def test_doubtful_times_are_refused():
    table = column("01/01/2024|01/03/2024|02/01/2024")
    with pytest.raises(DataError, match=r"row 2: .*dataset.dates=dmy"):
        read_times(table, "c")
    assert [read_times(table, "c", order).argmax() for order in ("dmy", "mdy")] == [1, 2]
    for cells in ("2024-01-01|soon", "2024-01-01|2024-02-30", "2024-01-01|", "13/01/2024|01/13/2024"):
        with pytest.raises(DataError, match="row 2"):
            read_times(column(cells), "c")


def test_splits_in_usual_spellings():
    assert read_split(column("Train|VALID|dev|validation|test|"), "c").tolist() == [[1, 2, 2, 2, 3, 0]]
    with pytest.raises(DataError, match="row 3: 'tset'"):
        read_split(column("train|test|tset"), "c")


@pytest.mark.parametrize(
    ("cells", "names", "values"),
    [
        ("dog|cat||NA|?", ["cat", "dog"], [1, 0, -1, -1, -1]),
        ("EU|NA|AS|", ["AS", "EU", "NA"], [1, 2, 0, -1]),
        ("Mild|None|Severe", ["Mild", "None", "Severe"], [0, 1, 2]),
        ("YES|NO|NA|None", ["NO", "YES"], [1, 0, -1, -1]),
        ("True|false", ["false", "True"], [1, 0]),
        ("fraud|not fraud", ["not fraud", "fraud"], [1, 0]),
        ("+|-", ["-", "+"], [1, 0]),
        ("1|-1|1.0|None", ["-1", "1"], [1, 0, 1, -1]),
        ("10|9|2|" * 3 + "2", ["2", "9", "10"], [2, 1, 0] * 3 + [0]),
        ([1.0, None, 0.0], ["0", "1"], [1, -1, 0]),
    ],
    ids=str,
)
def test_classes(cells, names, values):
    labels = read_labels(column(cells), ["c"], "node")
    assert (labels.kind, labels.names, labels.values.tolist()) == ("classes", names, values)


def test_the_user_settles_what_is_unlabelled_and_what_is_a_class():
    assert read_labels(column("dog|NA|"), ["c"], "node", missing=[]).names == ["NA", "dog"]
    assert read_labels(column("0|1|-1"), ["c"], "node", missing=-1).values.tolist() == [0, 1, -1]
    assert read_labels(column("0|1|2"), ["c"], "node", "values").kind == "values"
    assert read_labels(column("0.5|1.5|2"), ["c"], "node", "classes").names == ["0.5", "1.5", "2"]


@pytest.mark.parametrize("cells", [[0.5, 1.5, 0.5], list(range(18, 80)) * 5, [31, 45, 52, 67]], ids=len)
def test_other_numbers_are_values(cells):
    labels = read_labels(column(cells), ["c"], "node")
    assert (labels.kind, labels.values[:, 0].tolist()) == ("values", cells)


def test_several_labels_are_flags_or_values():
    table = Table(pa.table({"a": ["1", "", "0"], "b": ["no", "yes", "NA"], "c": ["1", "2", "3"]}), "t")
    flags = read_labels(table, ["a", "b"], "node")
    np.testing.assert_array_equal(flags.values, [[1, 0], [NAN, 1], [0, NAN]])
    assert (flags.kind, read_labels(table, ["a", "c"], "node").kind) == ("flags", "values")


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("a|a|", "single class, 'a'"),
        ("|NA", "is empty"),
        ("spam|ham|Spam", "row 3: .* both 'Spam' and 'spam'"),
        ("1.5|2.5|3.5|high", "row 4"),
        ("1.5|inf", "row 2: .* infinite"),
        ([f"person {at}" for at in range(30)], "too many for classes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_labels_are_refused(cells, message):
    with pytest.raises(DataError, match=message):
        read_labels(column(cells), ["c"], "node")
