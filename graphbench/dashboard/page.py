"""The script that Streamlit runs for each visit and each click. Its arguments are the folders of runs."""

import sys
from pathlib import Path

from graphbench.dashboard.app import show

if __name__ == "__main__":
    show([Path(folder) for folder in sys.argv[1:]])
