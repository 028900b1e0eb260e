import bz2
import csv
import gzip
import io
import lzma
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphbench.data.tables import limits
from graphbench.data.tables.cells import numbers, texts
from graphbench.data.tables.read import read_table
from graphbench.errors import DataError

CLEAN = "source,target,weight\n007,NA,1.5\n#tag,Zoë,2\nNA,#tag,0.25\n"
CELLS = [["007", "#tag", "NA"], ["NA", "Zoë", "#tag"], [1.5, 2, 0.25]]


def cells(table):
    source, target, weight = table.names
    return [texts(table, source).to_pylist(), texts(table, target).to_pylist(), numbers(table, weight).tolist()]


def zipped(content, names=("edges.csv",)):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, content)
    return buffer.getvalue()


PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lambda content: lzma.compress(content, preset=0),
    "zst": lambda content: pa.compress(content, "zstd", asbytes=True),
    "zip": zipped,
}
FORMS = {
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "aligned": CLEAN.replace(",", " \t  ").replace("\n", "  \n"),
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "padding": CLEAN.replace(",", " , "),
    "spaces and quotes": CLEAN.replace(",", ", ").replace("Zoë", '"Zoë"'),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,\n  \n"),
    "title": "Our network, 2024\n\n" + CLEAN,
    "padded title": "Our network,,\nExported:,today,\n,,\n" + CLEAN,
    "comments": "# a graph\n% of ours\n" + CLEAN.replace("2\n", "2\n# one, two, three\n#note\n"),
    "header in a comment": "# Nodes: 4 Edges: 3\n# " + CLEAN.replace(",", "\t"),
    "marked header": "#" + CLEAN.replace(",", " "),
    "separator after the rows": CLEAN.replace("5\n", "5,\n").replace("2\n", "2,\n"),
    "separator after the header": CLEAN.replace("weight", "weight,"),
    "no last line end": CLEAN.rstrip(),
}


@pytest.mark.parametrize("name", ["edges.csv", "edges.txt"])
@pytest.mark.parametrize("form", FORMS)
def test_a_table_reads_the_same_however_it_is_saved(write, form, name):
    if (form, name) == ("aligned", "edges.csv"):
        name = "edges"
    table = read_table(write(name, FORMS[form]))
    assert (table.names, cells(table)) == (["source", "target", "weight"], CELLS)


@pytest.mark.parametrize("suffix", PACKERS)
def test_compressed_files_are_read_whole_or_not_at_all(write, suffix):
    packed = PACKERS[suffix](CLEAN.encode())
    assert cells(read_table(write(f"edges.csv.{suffix}", packed))) == CELLS
    with pytest.raises(DataError, match=f"cut.csv.{suffix} is truncated"):
        read_table(write(f"cut.csv.{suffix}", packed[:-9]))


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_bomb_is_refused(write, monkeypatch, suffix):
    monkeypatch.setattr(limits, "ANY_RATIO_BELOW", 1 << 20)
    with pytest.raises(DataError, match="100 times its size"):
        read_table(write(f"edges.csv.{suffix}", PACKERS[suffix](b"0" * (2 << 20))))


def test_a_parquet_bomb_is_refused_before_its_text_is_expanded(tmp_path):
    column = pa.DictionaryArray.from_arrays([0] * 100_000, ["x" * 100_000])
    pq.write_table(pa.table({"source": column}), tmp_path / "e.parquet", store_schema=False)
    with pytest.raises(DataError, match="limit"):
        read_table(tmp_path / "e.parquet")


IDS = st.text(st.sampled_from('a0 ,;"\n\té#|'), min_size=1, max_size=5).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(IDS, IDS), min_size=1, max_size=8), st.sampled_from(",;\t"))
def test_any_cells_survive_and_keep_their_line(tmp_path_factory, rows, separator):
    text, lines = io.StringIO(), []
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerow(["source", "target"])
    for row in rows:
        lines.append(text.getvalue().count("\n") + 1)
        writer.writerow(row)
    path = tmp_path_factory.mktemp("cells") / "edges.csv"
    path.write_bytes(text.getvalue().encode())
    table = read_table(path)
    assert [tuple(row.values()) for row in table.data.to_pylist()] == rows
    assert table.lines.tolist() == lines


@pytest.mark.parametrize(
    ("name", "text", "names", "rows"),
    [
        ("e.txt", "1 2\n3 4\n", ["1", "2"], 2),
        ("e.txt", "ann bob\ncy di\n", ["1", "2"], 2),
        ("e.txt", "#ai #ml\n#ml #cv\n", ["1", "2"], 2),
        ("e.txt", "#Directed graph\n1 2\n3 4\n#the end\n", ["1", "2"], 2),
        ("e.txt", "1 2 {'weight': 3}\n2 3 {'weight': 4}\n", ["1", "2", "3"], 2),
        ("e.txt", "My little graph\n1 2\n3 4\n", ["1", "2"], 2),
        ("e.csv", "ann,bob\nbob,cy\n", ["1", "2"], 2),
        ("e.csv", "u1,u2\nu3,u4\n", ["1", "2"], 2),
        ("e.csv", "1,2,#DIV/0!\n3,4,0.5\n", ["1", "2", "3"], 2),
        ("e.csv", "buyer,seller\n1,2\n", ["buyer", "seller"], 1),
        ("e.csv", "buyer,seller\nann,bob\n", ["buyer", "seller"], 1),
        ("e.csv", "source,target\n1,2\n#tag,3\n4,5\n", ["source", "target"], 3),
        ("n.csv", "0,graph\n1,tree\n2,graph\n", ["1", "2"], 3),
        ("n.csv", "1,\n2,a\n3,b\n", ["1", "2"], 3),
        ("n.csv", "paper,0,1,label\np1,0,1,a\np2,1,0,b\n", ["paper", "0", "1", "label"], 2),
        ("n.csv", ",age\n0,31\n1,45\n", ["Unnamed: 0", "age"], 2),
        ("n.txt", "id\nNew York\nLos Angeles\n", ["id"], 2),
    ],
)
def test_the_header_is_told_from_the_data(write, name, text, names, rows):
    table = read_table(write(name, text))
    assert (table.names, len(table)) == (names, rows)


def test_the_user_settles_an_unclear_header(write):
    path = write("e.csv", "ann,bob\ncy,di\n")
    assert "dataset.header=false" in read_table(path).notes[0]
    assert len(read_table(path, header=False)) == 2


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("e.csv", "", "e.csv is empty"),
        ("e.csv", "\n \n# nothing\n", "e.csv is empty"),
        ("e.csv", ",,\n,,\n", "no rows"),
        ("e.csv", "source,target\n", "no rows below its header"),
        ("e.csv", '# c\n\nsource,target\n"a\nb",c\n\nd\n', "line 7: 'd' has 1 cell"),
        ("e.csv", "source,target\na,b,c\nd,e,f\n", "line 2: 'a,b,c' has 3 cells"),
        ("e.csv", "source,target,weight\na,b\nc,d,1\ne,f,1\n", "line 2: 'a,b' has 2 cells"),
        ("e.txt", "1\n2 3\n4 5\n", "line 1: '1' has 1 cell"),
        ("e.csv", 'source,target\na,"b\nc,d\n', "line 2: a quote is not closed"),
        ("e.csv", 'source,target\na,b\nc,"d\n', "line 3: a quote is not closed"),
        ("e.csv", "source,target\na,é\n".encode("latin1"), "line 2: .* UTF-8"),
        ("e.csv", "source,source\na,b\n", "line 1: two columns"),
        ("e.csv", "id,x\na,1\nb,2\nTotal,3\n", "line 4: 'Total'"),
        ("e.csv", b"a,b\n" + b"," * (4 << 20), "line 2 is past the limit"),
        ("e.csv", b"a,b" + b"\n" * (3 << 20), "most are empty"),
        ("e.zip", zipped(CLEAN, ["a.csv", "b.csv"]), "holds 2 files"),
        ("e.parquet", CLEAN, "not Parquet"),
        ("e.xlsx", zipped(CLEAN), "not a sound Excel"),
        ("e.xls", CLEAN, "Save it as CSV"),
        ("e.graphml", CLEAN, "dataset.path"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_bad_files_are_located(write, name, content, message):
    with pytest.raises(DataError, match=message):
        read_table(write(name, content))


def test_excel_gives_its_own_rows_and_whole_numbers(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this book"])
    sheet = book.create_sheet("Data")
    for row in (["Our network"], [], [None, "Source", "Target"], [None, 1.0, "007"], [], [None, 10**12, 2]):
        sheet.append(row)
    book.save(tmp_path / "e.xlsx")
    table = read_table(tmp_path / "e.xlsx")
    assert table.data.to_pydict() == {"Source": ["1", "1000000000000"], "Target": ["007", "2"]}
    assert table.where(1).endswith("sheet 'Data', row 6")


def test_parquet_gives_whole_numbers_and_spreads_vectors(tmp_path):
    data = pa.table({"id": [1.0, 1e12], "kind": ["a", None], "v": [[1.0, 2.0], None], "tags": [["a"], ["b", "c"]]})
    pq.write_table(data, tmp_path / "n.parquet")
    table = read_table(tmp_path / "n.parquet")
    assert table.names == ["id", "kind", "v[0]", "v[1]", "tags"]
    assert [texts(table, name).to_pylist() for name in ("id", "kind", "v[1]")] == [
        ["1", "1000000000000"],
        ["a", ""],
        ["2", ""],
    ]
