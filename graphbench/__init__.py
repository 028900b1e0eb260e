"""Experiments with deep learning on graphs. `run`, `tune`, `predict` and `resume` are the commands, from Python."""

from graphbench.api import predict, resume, run, tune
from graphbench.errors import GraphbenchError
from graphbench.version import VERSION as __version__

__all__ = ["GraphbenchError", "__version__", "predict", "resume", "run", "tune"]
