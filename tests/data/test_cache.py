from concurrent.futures import ThreadPoolExecutor

import pytest
import scipy.sparse as sp
from support import AWKWARD_EDGES, SMALL, dataset

from graphbench.data.cache import cached, content_hash
from graphbench.data.dataset import Dataset, Rows
from graphbench.errors import DataError


def convert():
    return Dataset(8, AWKWARD_EDGES, node=Rows(sp.random_array((8, 5), density=0.3, rng=0).tocsr()), notes=["é"])


def test_racing_jobs_store_one_entry_that_reads_back_whole(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        hashes = set(pool.map(lambda _: content_hash(cached(tmp_path / "entry", convert)), range(8)))
    stored = cached(tmp_path / "entry", lambda: pytest.fail("converted again"))
    assert hashes == {content_hash(stored)} and stored.notes == ["é"]
    assert [path.name for path in tmp_path.iterdir()] == ["entry"]


def test_parameters_are_part_of_the_key():
    first, other, again = (content_hash(dataset(f"{SMALL} dataset.seed={seed}")) for seed in (0, 1, 0))
    assert first == again != other


@pytest.mark.parametrize("name", ["0.npy", "1.npy", "manifest.json"])
@pytest.mark.parametrize(
    "damage", [lambda b: b[:20], lambda b: b[:-1] + bytes([b[-1] ^ 1]), lambda b: b.replace(b"8", b"9")]
)
def test_damage_is_reported_and_the_next_run_rebuilds(tmp_path, name, damage):
    sound = content_hash(cached(tmp_path / "entry", convert))
    path = tmp_path / "entry" / name
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(DataError, match="corrupt"):
        cached(tmp_path / "entry", convert)
    assert content_hash(cached(tmp_path / "entry", convert)) == sound
