import pytest

from graphbench.errors import RunError
from graphbench.results.record import Record
from graphbench.results.statistics import summarise

CONFIG = {group: {"name": "a/b"} for group in ("dataset", "model", "task")}


def test_runs_that_start_together_never_share_a_folder(tmp_path):
    assert {Record.create(tmp_path, CONFIG).folder.parent for _ in range(20)} == {tmp_path}
    assert len(list(tmp_path.iterdir())) == 20


@pytest.mark.parametrize(
    ("text", "message"), [('{"format": 1, "sta', "corrupt"), ('{"format": 99, "status": ""}', "Upgrade")]
)
def test_a_record_that_cannot_be_trusted_is_refused(tmp_path, text, message):
    (tmp_path / "result.json").write_text(text)
    with pytest.raises(RunError, match=message):
        Record.open(tmp_path)


def test_the_spread_is_the_sample_standard_deviation():
    assert summarise([{"a": 1.0, "b": 0.0}, {"a": 2.0}, {"a": 3.0}]) == {
        "a": {"mean": 2, "std": 1, "values": [1, 2, 3]}
    }
