"""Experiments with deep learning on graphs. `run`, `predict` and `resume` are the command line's main jobs, from Python."""

from graphbench.api import predict, resume, run
from graphbench.errors import GraphbenchError
from graphbench.version import VERSION as __version__

__all__ = ["GraphbenchError", "__version__", "predict", "resume", "run"]
