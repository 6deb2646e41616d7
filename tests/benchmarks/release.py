"""The first release, installed from this repository's history, to be measured beside today's."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMIT = "cc83cf8"


def install(folder):
    """Returns its program."""
    uv = ROOT / ".tools/bin/uv"
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, folder], check=True)
    source = f"git+{ROOT.as_uri()}@{COMMIT}"
    options = ["--quiet", "--compile-bytecode", "--python", folder]
    subprocess.run([uv, "pip", "install", *options, source], check=True)
    return [str(folder / "bin/elo-leagues")]
