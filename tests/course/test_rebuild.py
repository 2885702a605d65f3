import json

import pytest

from fcm_teach.course.errors import CourseError
from fcm_teach.course.execution import execute
from fcm_teach.course.notebook_files import read_notebook
from fcm_teach.course.rebuild import main
from fcm_teach.exercises import find
from tests.course.notebooks import EXERCISE, code, exercise, save

WIDGETS = """
from ipywidgets import IntSlider
slider = IntSlider()
display({"application/vnd.jupyter.widget-view+json": {"model_id": slider.model_id}}, raw=True)
open("stray.txt", "w").close()
slider
"""


def test_rebuilding_refreshes_exercises_and_stores_only_portable_outputs(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    path = save(tmp_path / "01_lesson.ipynb", *exercise("stale", "stale"), code(WIDGETS))
    assert main([str(path)]) == 0

    notebook = read_notebook(path)
    _, prompt, stub, widgets = notebook.cells
    assert (prompt.source, stub.source) == (find(EXERCISE).prompt_cell, find(EXERCISE).stub_cell)
    assert stub.outputs[0].data["text/plain"].startswith("Not attempted")
    assert [output.data for output in widgets.outputs] == [{"text/plain": "IntSlider(value=0)"}]
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    assert "version" not in notebook.metadata.language_info
    assert "execution" not in widgets.metadata
    assert list(tmp_path.iterdir()) == [path]
    assert capsys.readouterr().out.endswith(" s  01_lesson.ipynb\n")


def test_failures_are_named_and_leave_the_files_alone(tmp_path, capsys):
    paths = [
        save(tmp_path / "raises.ipynb", code("1 / 0")),
        save(tmp_path / "renamed.ipynb", code("", exercise="lesson03.gone")),
    ]
    before = [path.read_bytes() for path in paths]
    assert main([str(path) for path in paths]) == 1
    said = capsys.readouterr().err
    assert all(word in said for word in ["raises.ipynb", "ZeroDivisionError", "lesson03.gone"])
    assert [path.read_bytes() for path in paths] == before


def test_an_endless_cell_times_out_even_if_another_python3_kernel_is_registered(
    tmp_path, monkeypatch
):
    other = tmp_path / "kernels" / "python3"
    other.mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Other", "language": "python"}
    (other / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    endless = read_notebook(save(tmp_path / "endless.ipynb", code("while True: pass")))
    with pytest.raises(CourseError, match="timed out"):
        execute(endless, timeout=1)
