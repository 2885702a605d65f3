import re
import runpy
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("document", ["README.md", "docs/contributing.md"])
def test_documented_commands_are_portable_and_install_wheels(document):
    text = (ROOT / document).read_text("utf-8")
    blocks = re.findall(r"```sh\n(.*?)```", text, re.DOTALL)
    assert blocks
    assert [block for block in blocks if re.search("#|&&", block)] == []
    assert not re.search("pip install (?!--only-binary :all:)", text)


def test_prepare_recreates_environment_without_interpreter(tmp_path):
    prepare = runpy.run_path(str(ROOT / "run.py"))["prepare"]
    requirements = ["--no-index", "pip"]
    python = prepare(tmp_path, requirements)
    for path in python.parent.glob("python*"):
        path.unlink()
    assert subprocess.run([prepare(tmp_path, requirements), "-c", "import pip"]).returncode == 0


def test_main_rejects_python_311_on_windows_arm(monkeypatch):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-arm64")
    main = runpy.run_path(str(ROOT / "run.py"))["main"]
    monkeypatch.setattr(sys, "version_info", (3, 11, 9))
    with pytest.raises(SystemExit, match=r"needs Python 3\.12 or later on win-arm64"):
        main([])
