import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from jupyter_client.session import Session
from nbformat import v4, validate
from websocket import create_connection

from fcm_teach.course.cli import main
from fcm_teach.course.lessons import list_lessons
from fcm_teach.course.notebook_files import read_notebook
from fcm_teach.course.server_extension import WIDGET_VIEW

COMMAND = [sys.executable, "-m", "fcm_teach.course", "start"]
# Like Jupytext's extension, this one loads after ours and replaces the contents manager.
REPLACING_EXTENSION = """
def _load_jupyter_server_extension(app):
    app.contents_manager = app.contents_manager_class(parent=app, log=app.log)
    app.web_app.settings["contents_manager"] = app.contents_manager
    open(app.root_dir + "/replaced", "w").close()
"""


def test_the_first_start_copies_the_lessons_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["start", "--no-launch"]) == 0
    copies = sorted((tmp_path / "fcm-lessons").glob("*.ipynb"))
    assert (tmp_path / "fcm-lessons" / "references.md").read_text("utf-8").startswith("# Ref")
    assert [path.name for path in copies] == [path.name for path in list_lessons()]
    for copy, original in zip(copies, list_lessons(), strict=True):
        notebook = read_notebook(copy)
        validate(notebook)
        for cell, ours in zip(notebook.cells, read_notebook(original).cells, strict=True):
            assert (cell.source, cell.metadata) == (ours.source, ours.metadata)
            assert cell.get("execution_count") is None
            assert bool(cell.get("outputs")) == ("explorer" in cell.metadata.get("tags", []))


def test_a_second_start_keeps_work_adds_what_is_missing_and_names_what_differs(tmp_path, capsys):
    main(["start", str(tmp_path), "--no-launch"])
    worked_in, deleted, untouched, *_ = sorted(tmp_path.iterdir())
    worked_in.write_bytes(b"my work")
    deleted.unlink()
    capsys.readouterr()

    assert main(["start", str(tmp_path), "--no-launch"]) == 0
    said = capsys.readouterr().out
    assert worked_in.read_bytes() == b"my work"
    assert deleted.is_file()
    assert re.findall(r"(added|differs): +(\S+)", said) == [
        ("added", deleted.name),
        ("differs", worked_in.name),
    ]
    assert untouched.name not in said


def test_a_chinese_folder_works_on_an_ascii_terminal(tmp_path):
    folder = tmp_path / "我的 课程"
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    subprocess.run([*COMMAND, folder, "--no-launch"], env=environment, check=True)
    assert len(list(folder.glob("*.ipynb"))) == len(list_lessons())


def wait_until_listening(port):
    """The server prints its address a moment before it listens."""
    for _ in range(300):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)


def test_jupyterlab_opens_behind_a_token_and_saves_pictures_with_nothing_on_path(tmp_path):
    private = {name: str(tmp_path / name) for name in ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"]}
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "replace_manager.py").write_text(REPLACING_EXTENSION)
    options = ["--no-browser", "--allow-root", f"--port={port}"]
    options += ["--ServerApp.jpserver_extensions=replace_manager=True"]
    server = subprocess.Popen(
        [*COMMAND, tmp_path / "我的 课程", "--", *options],
        env=os.environ | private | {"PATH": "", "PYTHONPATH": str(tmp_path)},
        stderr=subprocess.PIPE,
        errors="replace",
    )
    fetch = build_opener(ProxyHandler({})).open
    try:
        addresses = (
            re.search(r"(http://localhost:\d+)(\S+)(\?token=\w+)", x) for x in server.stderr
        )
        site, page, token = next(filter(None, addresses)).groups()
        assert page == "/lab/tree/00_start_here.ipynb"
        wait_until_listening(port)
        assert (tmp_path / "我的 课程" / "replaced").exists()
        lesson = f"{site}/api/contents/00_start_here.ipynb"
        assert json.load(fetch(lesson + token, timeout=60))["type"] == "notebook"
        with pytest.raises(HTTPError, match="403"):
            fetch(lesson, timeout=60)

        # An ipywidgets.FileUpload sends its whole file in one message, as here.
        kernel = json.load(fetch(Request(f"{site}/api/kernels{token}", b"{}"), timeout=60))["id"]
        channels = f"{site.replace('http', 'ws')}/api/kernels/{kernel}/channels{token}"
        with closing(create_connection(channels, timeout=60, http_no_proxy=["localhost"])) as line:
            request = Session().msg("comm_info_request", {"target_name": "x" * 11 * 2**20})
            line.send(json.dumps(request | {"channel": "shell"}, default=str))
            while json.loads(line.recv())["msg_type"] != "comm_info_reply":
                pass

        view = {WIDGET_VIEW: {"model_id": "gone"}}
        not_ours = view | {"image/png": "AA==", "text/plain": "Canvas()"}
        ours = not_ours | {"text/plain": "Explorer: the loop. Run this cell to use it."}
        outputs = [v4.new_output("display_data", data) for data in (ours, not_ours, view)]
        outputs[0].metadata["fcm_teach"] = {"explorer": "loop"}
        notebook = v4.new_notebook(cells=[v4.new_code_cell("mine", outputs=outputs)])
        body = json.dumps({"type": "notebook", "content": notebook}).encode()
        fetch(Request(lesson + token, body, method="PUT"), timeout=60)
        (saved,) = read_notebook(tmp_path / "我的 课程" / "00_start_here.ipynb").cells
        assert saved.source == "mine"
        kept = [set(ours) - {WIDGET_VIEW}, set(not_ours), set(view)]
        assert [set(output.data) for output in saved.outputs] == kept
    finally:
        server.terminate()
        server.communicate(timeout=60)
