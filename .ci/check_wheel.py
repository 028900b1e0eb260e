"""Build the wheel from the source archive, install it alone, and train with it from an unrelated directory."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command: object, cwd: Path = ROOT, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


with tempfile.TemporaryDirectory() as name:
    scratch = Path(name)
    shutil.copytree(ROOT, scratch / "source", ignore=shutil.ignore_patterns(".*", "outputs", "*.egg-info", "build"))
    run(sys.executable, "-m", "build", "--outdir", scratch, scratch / "source")
    wheel = next(scratch.glob("*.whl"))
    wanted = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("graphbench/**/*.py")}
    wanted |= {f"graphbench/{path.relative_to(ROOT).as_posix()}" for path in ROOT.glob("configs/**/*.yaml")}
    if missing := wanted - set(zipfile.ZipFile(wheel).namelist()):
        sys.exit(f"The wheel lacks {sorted(missing)}. Add their packages to pyproject.toml.")

    # The new environment borrows the dependencies as a plain path, which does not activate the editable install.
    run(sys.executable, "-m", "venv", "--without-pip", scratch / "env")
    python = scratch / "env/bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel)
    (next(scratch.glob("env/lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    work = scratch / "elsewhere"
    work.mkdir()
    assert run(python, "-c", "import graphbench; print(graphbench.__file__)", cwd=work).startswith(str(scratch))
    run(scratch / "env/bin/graphbench", cwd=work, env=os.environ | {"GRAPHBENCH_CACHE": str(scratch / "cache")})
    record = json.loads(next(work.glob("outputs/*/result.json")).read_text())
    assert record["metrics"]["test"]["accuracy"]["mean"] > 0.9
print("The wheel is whole, and trains from another directory.")
