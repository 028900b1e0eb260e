"""Experiments with deep learning on graphs. `run` and `resume` are the command line's main jobs, from Python."""

from graphbench.api import resume, run
from graphbench.errors import GraphbenchError
from graphbench.version import VERSION as __version__

__all__ = ["GraphbenchError", "__version__", "resume", "run"]
