import pytest
from support import dataset


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.fixture
def load(write):
    """The data set of tables given as text, read as the command line would: `options` lack their `dataset.`."""

    def load(edges, nodes=None, options="", name="edges.csv"):
        words = [f"edges={write(name, edges)}", *options.split()]
        words += [] if nodes is None else [f"nodes={write('nodes.csv', nodes)}"]
        return dataset(" ".join(["dataset=files", *(f"dataset.{word}" for word in words)]))

    return load
