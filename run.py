"""Set up what is needed, then run it. Needs only Python 3.11 or later.

    python run.py start [DIR] [--no-launch] [-- JUPYTER_ARGS]    open the course
    python run.py progress [DIR]                                 see what is solved and what is next
    python run.py test [PYTEST_ARGS]                             run the tests
    python run.py export KIND DIR [OPTIONS]                      build teaching material
    python run.py grade COURSE_DIR ASSIGNMENT [--students FILE]  grade a class, and write grades.csv
    python run.py serve DIR [--port N] [--no-launch]             show exported slides or handouts

The first run of each installs into a folder beside this file. Later runs need no network.
"""

from __future__ import annotations  # so that an old Python gets as far as our message

import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
COURSE = ["-m", "fcm_teach.course"]
PYTEST = ["-m", "pytest", "--nbval", "--nbval-current-env", "-n", "auto", "--dist", "loadscope"]
# The newest release of a dependency may lack a wheel, and building it would need a compiler.
PIP_OPTIONS = ["--only-binary", ":all:"]
# PyYAML has no wheel for Python 3.11 on Windows on ARM.
MIN_PYTHON = (3, 12) if sysconfig.get_platform() == "win-arm64" else (3, 11)
# An environment for each, because nbgrader would add its menus to a learner's JupyterLab.
# A learner's is not editable: before Python 3.13, that needs a path that the locale can read.
COMMANDS = {
    "start": (".venv", ["."], [*COURSE, "start"]),
    "progress": (".venv", ["."], [*COURSE, "progress"]),
    "export": (".venv-teach", [".[teach]"], [*COURSE, "export"]),
    "grade": (".venv-teach", [".[teach]"], [*COURSE, "grade"]),
    "serve": (".venv-teach", [".[teach]"], [*COURSE, "serve"]),
    "test": (".venv-test", ["-e", ".[test]"], PYTEST),
}


def can_import_pip(python: Path) -> bool:
    """Return False if the environment is missing, or its base Python was removed or replaced."""
    try:
        return subprocess.run([python, "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


def prepare(home: Path, requirements: list[str]) -> Path:
    """Return the environment's Python. Install again if the requirements or the folder changed."""
    python = home / ("Scripts" if os.name == "nt" else "bin") / "python"
    stamp = home / "installed-from.txt"
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if not can_import_pip(python):
        subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
    if not (stamp.exists() and stamp.read_bytes() == wanted):
        print(f"Installing into {home.name}. This takes a minute or two, once.", flush=True)
        command = [str(python), "-m", "pip", "install", *PIP_OPTIONS, *requirements]
        subprocess.run(command, cwd=ROOT, check=True)
        stamp.write_bytes(wanted)
    return python


def main(arguments: list[str]) -> int:
    if sys.version_info < MIN_PYTHON:
        sys.exit(
            f"The course needs Python {MIN_PYTHON[0]}.{MIN_PYTHON[1]} or later on "
            f"{sysconfig.get_platform()}, and this is {sys.version.split()[0]}."
        )
    if not arguments or arguments[0] not in COMMANDS:
        sys.exit(__doc__)
    folder, requirements, command = COMMANDS[arguments[0]]
    os.environ["PYTHONUTF8"] = "1"
    try:
        python = prepare(ROOT / folder, requirements)
    except subprocess.CalledProcessError:
        sys.exit(
            "The installation failed; the reason is above. Run the command again to resume.\n"
            "If pip found no matching distribution, a dependency has no wheel for this Python: "
            f"delete {ROOT / folder}, and run the command with 64-bit Python 3.13."
        )
    except OSError as error:
        sys.exit(f"Cannot install into {ROOT / folder}: {error.strerror}.")

    # As if the environment were activated, so that its own `jupyter` and `pip` are found.
    environment = {**os.environ, "PATH": os.pathsep.join([str(python.parent), *os.get_exec_path()])}
    environment["PYTHONPATH"] = str(ROOT)  # so that a `git pull` takes effect at once
    testing = arguments[0] == "test"
    if testing:  # The tests already use every core.
        environment["OMP_NUM_THREADS"] = "1"
    child = subprocess.Popen(
        [python, *command, *arguments[1:]], cwd=ROOT if testing else None, env=environment
    )
    # Ctrl+C reaches the child too, and JupyterLab asks before it shuts down.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
