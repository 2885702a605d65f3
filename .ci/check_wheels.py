"""Check that run.py's pip options select only wheels on Windows and macOS."""

import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PIP_OPTIONS = runpy.run_path(str(ROOT / "run.py"))["PIP_OPTIONS"]
# Each platform's minimum Python, and the newest that has wheels on all four.
TARGETS = [
    ("x86_64-pc-windows-msvc", "3.11"),
    ("x86_64-pc-windows-msvc", "3.14"),
    ("aarch64-pc-windows-msvc", "3.12"),
    ("aarch64-pc-windows-msvc", "3.14"),
    ("x86_64-apple-darwin", "3.11"),
    ("x86_64-apple-darwin", "3.14"),
    ("aarch64-apple-darwin", "3.11"),
    ("aarch64-apple-darwin", "3.14"),
]


def check_target(platform: str, python_version: str) -> bool:
    """Resolve as run.py would, then require a wheel for every selected version."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--python-platform", platform]
    command += ["--python-version", python_version]
    requirements = ""
    for arguments in (
        ["pyproject.toml", "--extra", "test", *PIP_OPTIONS],
        ["-", "--no-deps", "--only-binary", ":all:"],
    ):
        result = subprocess.run(
            command + arguments, input=requirements, cwd=ROOT, capture_output=True, text=True
        )
        if result.returncode:
            print(f"{platform}, Python {python_version}: failed\n{result.stderr}")
            return False
        requirements = result.stdout
    print(f"{platform}, Python {python_version}: wheels only")
    return True


if __name__ == "__main__":
    with ThreadPoolExecutor(len(TARGETS)) as executor:
        futures = [executor.submit(check_target, *target) for target in TARGETS]
    sys.exit(not all(future.result() for future in futures))
