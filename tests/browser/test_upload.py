"""Lesson 11's buttons, on a server with the usual limit of 10 MiB for a message."""

import shutil

import nbformat
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from fcm_teach import datasets
from tests.lessons.reading import lesson_path

pytestmark = pytest.mark.browser

SHORT = [
    "from fcm_teach.upload import upload_button\nupload = upload_button('table')\nupload",
    "file = upload.choose()\nprint(file and file.read_text())",
]


@pytest.fixture
def folder(lab, request):
    (made := lab.folder / request.node.name).mkdir()
    return made


def write_blobs(path, rows, columns, c):
    classes = np.arange(rows) % c
    X = np.random.default_rng(0).normal(size=(rows, columns)) + 12 * np.eye(c)[classes].repeat(
        columns // c, axis=1
    )
    header = ",".join(f"x{j}" for j in range(columns))
    np.savetxt(path, X, delimiter=",", header=header, comments="")
    return classes


def upload(lab, index, path, until):
    button = lab.output(index)
    with lab.page.expect_file_chooser() as chooser:
        button.get_by_role("button", name="Upload your").click()
    chooser.value.set_files(path)
    expect(button.get_by_role("status")).to_contain_text(until, timeout=60_000)


def said(lab):
    outputs = [output for cell in lab.cells() for output in cell.get("outputs", [])]
    return "\n".join("".join(output.get("text", output.get("traceback", ""))) for output in outputs)


def run_until_stopped(lab):
    lab.page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').catch(() => {})")
    return said(lab)


def restart(lab):
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")


def test_a_large_table_a_small_one_and_a_photograph_each_get_their_own_result(
    lab, folder, tmp_path
):
    large = write_blobs(tmp_path / "large.csv", 40_000, 30, c=3)
    small = write_blobs(tmp_path / "small.csv", 40, 2, c=2)
    photo = Image.fromarray(datasets.photograph()).resize((2400, 1820), Image.Resampling.NEAREST)
    photo.save(tmp_path / "photo.png", compress_level=0)
    assert (tmp_path / "large.csv").stat().st_size > 30e6
    assert (tmp_path / "photo.png").stat().st_size > 13e6

    cells = nbformat.read(shutil.copy(lesson_path("11"), folder / "11.ipynb"), 4).cells
    tables, photos = (k for k, cell in enumerate(cells) if "= upload_button(" in cell.source)
    with lab.opened(f"{folder.name}/11.ipynb"):
        lab.run(next(k for k, cell in enumerate(cells) if cell.cell_type == "code"))
        lab.run(tables)
        upload(lab, tables, tmp_path / "large.csv", "large.csv is ready")
        lab.run_all()
        assert "Saved large.csv with its clusters as large_memberships.csv" in said(lab)

        upload(lab, tables, tmp_path / "small.csv", "small.csv is ready")
        upload(lab, photos, tmp_path / "photo.png", "photo.png is ready")
        restart(lab)
        lab.run_all()
        assert "Saved small.csv with its clusters as small_memberships.csv" in said(lab)
        assert "Segmentation of 2,400 × 1,820 pixels" in said(lab)

    for name, classes in {"large": large, "small": small}.items():
        saved = pd.read_csv(folder / f"{name}_memberships.csv")
        assert np.array_equal(pd.factorize(saved["cluster"])[0], classes)
    for sent in tmp_path.iterdir():
        assert (folder / "uploads" / sent.name).read_bytes() == sent.read_bytes()


def test_a_connection_that_drops_halfway_is_a_message_and_the_button_still_works(
    lab, folder, tmp_path
):
    (tmp_path / "first.csv").write_text("first words")
    (tmp_path / "long.csv").write_bytes(bytes(3 * 2**20))
    # The second piece is lost with the connection.
    drop = """() => {
      const slice = File.prototype.slice;
      File.prototype.slice = function (start, end) {
        if (!start) return slice.call(this, start, end);
        delete File.prototype.slice;
        const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
        window.reconnected = kernel.reconnect();
        return { arrayBuffer: () => new Promise(() => {}) };
      };
    }"""
    with lab.opened(lab.write(f"{folder.name}/short.ipynb", SHORT)):
        lab.run(0)
        upload(lab, 0, tmp_path / "first.csv", "is ready")
        lab.page.evaluate(drop)
        upload(lab, 0, tmp_path / "long.csv", "long.csv is arriving: 33%")
        lab.page.wait_for_function("window.reconnected?.then(() => true)")
        assert "Stopped. long.csv is arriving: 33%" in run_until_stopped(lab)
        upload(lab, 0, tmp_path / "long.csv", "long.csv is ready")


def test_a_failed_upload_is_a_message_and_never_the_earlier_file(lab, folder, tmp_path):
    (tmp_path / "first.csv").write_text("first words")
    (tmp_path / "$a$ & b.csv").write_text("second words")
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(501_000_000)

    with lab.opened(name := lab.write(f"{folder.name}/short.ipynb", SHORT)):
        lab.run(0)
        upload(lab, 0, tmp_path / "first.csv", "is ready")
        upload(lab, 0, tmp_path / "huge.csv", "huge.csv is over the limit of 500 MB")
        restart(lab)
        expect(lab.output(0).get_by_role("button", name="Upload your")).to_be_disabled()
        assert "Stopped. huge.csv is over the limit of 500 MB" in run_until_stopped(lab)

        upload(lab, 0, tmp_path / "$a$ & b.csv", "$a$ & b.csv is ready")
        lab.run(1)
        assert "second words" in said(lab)
        lab.output(0).get_by_role("button", name="Clear").press("Enter")
        expect(lab.output(0).get_by_role("status")).to_have_text("No file yet.")
        lab.run(1)
        assert "Using the sample" in said(lab)
        lab.command("docmanager:save")

    with lab.opened(name):
        expect(lab.output(0)).to_contain_text("Upload button: your table. Run this cell")


def test_upload_resets_after_page_reload(lab, folder, tmp_path):
    (tmp_path / "long.csv").write_bytes(bytes(3 * 2**20))
    stall_second_piece = """() => {
      const slice = File.prototype.slice;
      File.prototype.slice = function (start, end) {
        return start ? { arrayBuffer: () => new Promise(() => {}) } : slice.call(this, start, end);
      };
    }"""
    with lab.opened(name := lab.write(f"{folder.name}/short.ipynb", SHORT)):
        lab.run(0)
        lab.page.evaluate(stall_second_piece)
        upload(lab, 0, tmp_path / "long.csv", "long.csv is arriving: 33%")
        lab.command("docmanager:save")
        lab.page.reload()
        lab.page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        lab.command("docmanager:open", path=name)
        lab.page.wait_for_function(
            "jupyterapp.shell.currentWidget.sessionContext?.session?.kernel?.status === 'idle'"
        )
        lab.run(0)
        status = lab.output(0).get_by_role("status")
        expect(status).to_contain_text("the page was reloaded", timeout=60_000)
        upload(lab, 0, tmp_path / "long.csv", "long.csv is ready")


def test_selector_keeps_ticks_through_restart_and_shows_markup_as_text(lab, folder):
    markup = "<b>$a$</b>"
    frame = pd.DataFrame(
        np.random.default_rng(0).uniform(1, 9, (40, 3)), columns=[markup, "y", "z"]
    )
    frame.insert(0, "name", [f"<i>{row}</i>" for row in range(40)])
    frame.to_csv(folder / "mine.csv", index=False)
    sources = [
        SHORT[0] + "\ntable = upload.load_table('mine.csv')\nupload.select_data(table)",
        "print(upload.get_features(table).shape)",
    ]
    summary = f"Unticked rows: 20-21, 39. Unticked columns: {markup}. Logs: z."
    with lab.opened(name := lab.write(f"{folder.name}/ticks.ipynb", sources)):
        lab.run(0)
        selector = lab.output(0)
        expect(selector.get_by_role("cell", name="<i>39</i>")).to_be_visible(timeout=60_000)
        selector.get_by_label("Unticked rows").press_sequentially("20, 21")
        expect(selector.get_by_label("use row 21")).not_to_be_checked()
        selector.get_by_label("use row 39").click()
        expect(selector.get_by_label("Unticked rows")).to_have_value("20-21, 39")
        selector.get_by_label(f"use {markup}").click()
        expect(selector.get_by_role("status")).to_contain_text(markup)
        selector.get_by_label("log z").press("Space")
        expect(selector.get_by_role("status")).to_have_text(summary)
        expect(selector.get_by_label("log z")).to_be_focused()

        restart(lab)
        expect(selector.get_by_label("log z")).to_be_disabled()
        lab.run_all()
        assert f"{summary}\n(37, 2)" in said(lab)
        lab.command("docmanager:save")

    with lab.opened(name):
        expect(lab.output(0)).to_contain_text("<i>39</i>")
