import subprocess
import sys


def test_start_up_skips_scipy_signal_and_leaves_it_usable():
    program = """
import sys
from graphbench.process import heavy_imports
with heavy_imports():
    import graphbench.runner.run
assert "scipy.signal" not in sys.modules
with heavy_imports():
    from scipy.signal import detrend
import scipy.signal
assert scipy.signal.detrend is detrend and scipy.signal.__file__
"""
    subprocess.run([sys.executable, "-c", program], check=True)
