import json

import numpy as np
import pyarrow as pa
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from graphbench import ops
from graphbench.data import encoders
from graphbench.data.dataset import Rows
from graphbench.data.features import Featuriser
from graphbench.data.tables.assemble import assemble
from graphbench.data.tables.roles import Roles
from graphbench.data.tables.table import Table
from graphbench.errors import DataError

SIZE, TRAIN = 120, np.arange(60)
RANDOM = np.random.default_rng(0)
CLASS, VALUE = RANDOM.integers(0, 3, SIZE), RANDOM.normal(50, 10, SIZE)


def nodes(roles=None, **columns):
    size = len(next(iter(columns.values())))
    table = Table(pa.table({"id": [f"n{at}" for at in range(size)], **columns}), "nodes")
    return assemble(Table(pa.table({"source": ["n0"], "target": ["n1"]}), "edges"), table, roles or Roles()).node


def mixed(seed=0):
    random = np.random.default_rng(seed)
    return {
        "age": np.where(random.random(SIZE) < 0.2, np.nan, random.normal(40, 9, SIZE)),
        "city": random.choice(["Oslo", "New York", ""], SIZE),
        "bio": [" ".join(f"w{word}" for word in random.integers(0, 90, 5)) for _ in range(SIZE)],
    }


def features(rows, sparse=False):
    return ops.dense(Featuriser.fit(rows, TRAIN, "auto")(rows, sparse))


def test_kinds_and_columns_that_only_name_their_rows():
    rows = nodes(
        **mixed(),
        postcode=RANDOM.choice(["01067", "10115"], SIZE),
        member=RANDOM.choice(["True", "False", ""], SIZE),
        joined=[f"2020-01-{day % 28 + 1:02}" for day in range(SIZE)],
        salary=RANDOM.permutation(SIZE) * 7,
        line=np.arange(SIZE),
        customer_id=RANDOM.permutation(SIZE) * 7,
        who=[f"Person {at}" for at in range(SIZE)],
        full_name=[f"Ann B{at} Smith" for at in range(SIZE)],
        nothing=[""] * SIZE,
    )
    assert {column.name: column.kind for column in rows.columns} == {
        **dict.fromkeys(["age", "member", "joined", "salary"], "number"),
        **{"city": "category", "postcode": "category", "bio": "text"},
    }
    forced = nodes(Roles(categories="a", text="b", features="c"), a=CLASS, b=CLASS, c=np.arange(SIZE), d=CLASS)
    assert [column.kind for column in forced.columns] == ["category", "text", "number"]


@pytest.mark.parametrize(
    ("label", "copy"),
    [
        (CLASS, np.array(["red", "green", "blue"])[CLASS]),
        (CLASS, CLASS * -10.0 + 3),
        (CLASS, np.where(np.arange(SIZE) % 5, CLASS, np.nan)),
        (np.where(np.arange(SIZE) % 2, CLASS, np.nan), CLASS),
        (VALUE, (VALUE * -1.8 + 32).round(1)),
        (VALUE, np.log(VALUE)),
        (["cat", "dog"] * 3, ["cat", "dog"] * 3),
    ],
    ids=["renamed", "coded", "with gaps", "half labelled", "affine", "logarithm", "tiny copy"],
)
def test_a_column_that_restates_the_label_is_refused(label, copy):
    with pytest.raises(DataError, match=r"'copy' restates the label.*dataset.ignore=\[copy\]"):
        nodes(Roles(label="y"), y=label, copy=copy)
    assert nodes(Roles(label="y", ignore="copy"), y=label, copy=copy).columns == []


def test_a_one_hot_copy_of_the_label_is_refused():
    with pytest.raises(DataError, match=r"dataset.ignore=\[is0,is1,is2\]"):
        nodes(Roles(label="y"), y=CLASS, **{f"is{at}": at == CLASS for at in range(3)})


@given(st.integers(0, 999))
def test_strong_features_and_tiny_data_raise_no_alarm(seed):
    random = np.random.default_rng(seed)
    nearly = np.where(np.arange(SIZE) == seed % SIZE, (CLASS + 1) % 3, CLASS)
    strong = {
        "nearly": nearly,
        "apart": CLASS + random.random(SIZE) / 2,
        "finer": CLASS * 9 + random.integers(0, 3, SIZE),
    }
    assert len(nodes(Roles(label="y"), y=CLASS, **strong).columns) == 3
    assert len(nodes(Roles(label="y"), y=VALUE, close=VALUE + random.normal(0, 0.2, SIZE)).columns) == 1
    coins = {f"c{at}": random.integers(0, 2, 8) for at in range(20)}
    assert len(nodes(Roles(label="y"), y=[0, 1] * 4, same=[5, 7] * 4, **coins).columns) == 21


@given(st.integers(1, 99))
def test_features_are_fitted_on_the_training_rows_alone(seed):
    first, other = mixed(), mixed(seed)
    other = {"age": other["age"] * 1e6, "city": [f"{city}!" for city in other["city"]], "bio": other["bio"]}
    changed = {name: [*first[name][:60], *other[name][60:]] for name in first}
    assert torch.equal(features(nodes(**first))[:60], features(nodes(**changed))[:60])


@pytest.mark.parametrize("unit", [1e-300, 1e-9, 1e9, 1e300])
def test_a_number_is_standardised_in_any_unit_and_its_gaps_are_marked(unit):
    age = mixed()["age"]
    filled = np.where(np.isnan(age), np.nanquantile(age[TRAIN], 0.5, method="lower"), age)
    expected = np.stack([(filled - filled[TRAIN].mean()) / filled[TRAIN].std(), np.isnan(age)], 1)
    np.testing.assert_allclose(features(nodes(age=age * unit)), expected, atol=1e-5)


def test_text_is_tf_idf():
    from sklearn.feature_extraction.text import TfidfVectorizer

    texts = mixed()["bio"]
    rows = nodes(bio=[text.upper() for text in texts])
    featuriser = Featuriser.fit(rows, TRAIN, "auto")
    peer = TfidfVectorizer(min_df=2, sublinear_tf=True).fit(texts[:60])
    order = [peer.vocabulary_[term] for term in featuriser.encoders[0].terms]
    assert len(order) == len(peer.vocabulary_)
    np.testing.assert_allclose(ops.dense(featuriser(rows, True)), peer.transform(texts).toarray()[:, order], atol=1e-6)


def test_categories_are_bounded_and_an_unseen_one_is_zeros(monkeypatch):
    monkeypatch.setattr(encoders, "MOST_CATEGORIES", 2)
    x = features(nodes(city=["a"] * 30 + [""] * 20 + ["b"] * 10 + ["c"] * 60))
    assert x[[0, 30, 50, 60]].tolist() == [[1, 0], [0, 1], [0, 0], [0, 0]]


def test_a_schema_restores_the_features_and_names_a_mismatch():
    columns = nodes(**mixed()).columns
    rows = Rows(RANDOM.normal(size=(SIZE, 2)), columns=columns)
    restored = Featuriser.from_schema(json.loads(json.dumps(Featuriser.fit(rows, TRAIN, "auto").schema())))
    x = restored(Rows(rows.features, columns=columns[::-1]), True)
    assert isinstance(x, ops.Sparse) and x.shape[1] == restored.width
    torch.testing.assert_close(ops.dense(x), features(rows))
    with pytest.raises(DataError, match="no column 'bio'"):
        restored(Rows(rows.features, columns=columns[:2]), True)
    with pytest.raises(DataError, match="has 0 features, but the model was trained on 2"):
        restored(Rows(columns=columns), True)
    assert Featuriser.fit(Rows(), TRAIN, "auto").width == 0
