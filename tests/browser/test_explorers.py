"""What only a real Jupyter can show: the link to the kernel, its keys, its themes, and saving."""

import io
import re
import sys
import time
from base64 import b64decode, b64encode
from contextlib import closing
from urllib.parse import urljoin

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from fcm_teach.course.server_extension import WIDGET_VIEW
from fcm_teach.widgets import explore_fuzzifier, explore_loop
from tests.browser.lab import PATIENCE, Lab
from tests.widgets.driving import numbers, pixels, put

pytestmark = pytest.mark.browser
expect.set_options(timeout=30_000)

CONTROL_KEY = "metaKey" if sys.platform == "darwin" else "ctrlKey"
SETUP = """\
import gc, psutil
from ipywidgets import Widget
from fcm_teach.widgets import *"""
MEMORY = """\
gc.collect()
print(sum(issubclass(type(each), Widget) and bool(each.comm) for each in gc.get_objects()))
print(psutil.Process().memory_info().rss)"""
# Lists the statuses that are caused by the next cell or widget.
HEAR_STATUSES = """() => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const heard = (window.heard = []);
  let first;
  kernel.anyMessage.connect((_, { direction, msg: { header, parent_header, content } }) => {
    const asks = direction === "send" && ["comm_msg", "execute_request"].includes(header.msg_type);
    if (asks) first ??= header.msg_id;
    const follows = header.msg_type === "status" && first && parent_header.msg_id === first;
    if (follows) heard.push(content.execution_state);
  });
}"""
CELLS = {
    "setup": SETUP,
    "loop": "loop = explore_loop()\nloop",
    "again": "loop",
    "read": "print(loop.controls['seed'].value, loop.summary)",
    "write": "loop.controls['data'].value = 'Iris'",
    "rerun": "explore_loop()",
    "memory": MEMORY,
    "another's": "from ipywidgets import Button\nButton()",
}
AT = {name: index for index, name in enumerate(CELLS)}


def headline(explorer):
    return explorer.locator(".fcm-headline")


def printed(notebook, name):
    notebook.run(AT[name])
    return notebook.cells()[AT[name]]["outputs"][0]["text"]


def is_notebook_save(response):
    """JupyterLab ends a manual save by creating a checkpoint."""
    return response.request.method == "POST" and "/checkpoints" in response.url


def drag_handle_and_press_tab(explorer):
    """The drag focuses the root, and Tab then moves the focus to a control inside it."""
    explorer.locator(".fcm-handle").first.drag_to(explorer.locator(".fcm-box").first)
    expect(explorer).to_be_focused()
    explorer.page.keyboard.press("Tab")
    expect(explorer.locator(":focus")).to_have_count(1)


class TestInOneNotebook:
    @pytest.fixture(scope="class")
    @staticmethod
    def notebook(lab):
        with lab.opened(lab.write("explorers.ipynb", CELLS.values())):
            for name in "setup", "loop", "again":
                lab.run(AT[name])
            yield lab

    @pytest.fixture
    def loop(self, notebook):
        explorer = notebook.explorer(AT["loop"])
        explorer.get_by_role("button", name="Reset").click()
        return notebook.explorer(AT["loop"])

    def test_the_hand_and_the_code_move_one_scene_in_all_of_its_views(self, notebook, loop):
        loop.get_by_role("slider", name="seed").press("ArrowRight")
        moved = explore_loop(seed=9).summary
        expect(headline(loop)).to_have_text(moved)
        assert printed(notebook, "read") == f"9 {moved}\n"
        expect(headline(notebook.explorer(AT["again"]))).to_have_text(moved)
        notebook.run(AT["write"])
        expect(headline(notebook.explorer(AT["loop"]))).to_contain_text("J = 60.51")
        expect(loop.get_by_role("combobox", name="data")).to_have_value("Iris")

    def test_only_an_explorers_request_goes_without_a_busy(self, notebook, loop):
        def statuses(action):
            notebook.page.evaluate(HEAR_STATUSES)
            action()
            notebook.page.wait_for_function("heard.includes('idle')")
            return notebook.page.evaluate("heard")

        seed = loop.get_by_role("slider", name="seed")
        assert statuses(lambda: seed.press("ArrowRight")) == ["idle"]
        assert statuses(lambda: notebook.run(AT["another's"])) == ["busy", "idle"]
        button = notebook.output(AT["another's"]).get_by_role("button")
        assert statuses(button.click) == ["busy", "idle"]

    def test_keys_act_on_the_controls_and_never_on_the_notebook(self, notebook, loop):
        before, keyboard = notebook.cells(), notebook.page.keyboard
        seed = loop.get_by_role("slider", name="seed")
        for part in seed, loop.get_by_role("button", name="End"), headline(loop):
            part.click()
            for key in "m", "b", "a", "d", "d", "x", "ArrowDown", "Control+Enter":
                keyboard.press(key)
        assert notebook.cells() == before
        menu = loop.get_by_role("combobox", name="data")
        menu.focus()
        keyboard.press("ArrowDown")
        keyboard.press("ArrowDown")
        expect(headline(loop)).to_contain_text("J = 60.51")
        expect(menu).to_be_focused()

    def test_save_shortcut_works_after_drag_and_tab(self, notebook, loop):
        drag_handle_and_press_tab(loop)
        with notebook.page.expect_response(is_notebook_save):
            notebook.page.keyboard.press("ControlOrMeta+s")

    @pytest.mark.parametrize("key", ["S", "ы"], ids=["caps_lock", "russian_layout"])
    def test_save_shortcut_ignores_key_character(self, notebook, loop, key):
        slider = loop.get_by_role("slider", name="seed")
        slider.focus()
        with notebook.page.expect_response(is_notebook_save):
            slider.dispatch_event("keydown", {"key": key, "keyCode": 83, CONTROL_KEY: True})

    def test_run_shortcut_works_after_drag_and_tab(self, notebook):
        explorer = notebook.explorer(AT["again"])
        execution_count = notebook.cells()[AT["again"]]["execution_count"]
        drag_handle_and_press_tab(explorer)
        notebook.page.keyboard.press("Shift+Enter")
        cell = f"jupyterapp.shell.currentWidget.model.cells.get({AT['again']})"
        notebook.page.wait_for_function(f"{cell}.executionCount > {execution_count}")

    def test_it_follows_the_theme_and_fits_a_phone(self, notebook, loop):
        corner = "c => c.getContext('2d').getImageData(0, 0, 1, 1).data[0]"
        page, canvas = notebook.page, loop.locator("canvas").first
        assert canvas.evaluate("c => c.width / c.clientWidth") == pytest.approx(2, abs=0.01)
        try:
            notebook.command("apputils:change-theme", theme="JupyterLab Dark")
            expect(loop).to_have_attribute("data-theme", "dark")
            assert canvas.evaluate(corner) < 40
            page.set_viewport_size({"width": 360, "height": 740})
            notebook.command("application:toggle-left-area")
            left, right = notebook.explorer(AT["loop"]).locator(".fcm-column").all()
            expect(canvas).to_have_css("width", re.compile(r"^[23]\d\dpx"))
            assert left.bounding_box()["x"] == right.bounding_box()["x"]
            assert loop.evaluate("e => e.scrollWidth <= e.clientWidth && e.clientWidth < 360")
        finally:
            page.set_viewport_size({"width": 1280, "height": 900})
            notebook.command("application:toggle-left-area")
            notebook.command("apputils:change-theme", theme="JupyterLab Light")
        expect(notebook.explorer(AT["loop"])).to_have_attribute("data-theme", "light")
        assert canvas.evaluate(corner) == 255

    def test_running_a_cell_again_and_again_leaves_no_widgets_behind(self, notebook):
        def run(times):
            for _ in range(times):
                notebook.run(AT["rerun"])
            return numbers(printed(notebook, "memory"))

        (widgets_before, bytes_before), (widgets_after, bytes_after) = run(2), run(5)
        assert widgets_after == widgets_before
        assert bytes_after - bytes_before < 10e6
        notebook.explorer(AT["rerun"]).get_by_role("button", name="Rewind").click()
        expect(headline(notebook.explorer(AT["rerun"]))).to_contain_text("The start")


def kill_kernel(lab):
    lab.start_cell(1)
    lab.page.get_by_role("dialog").get_by_role("button", name="Ok").click()


def test_explorer_reports_stopped_kernel_until_cell_is_rerun(lab):
    sources = ["from fcm_teach.widgets import *\nexplore_fuzzifier()", "import os\nos._exit(1)"]
    with lab.opened(lab.write("restart.ipynb", sources)):
        for stop_kernel in Lab.restart_kernel, kill_kernel, Lab.shut_down_kernel:
            lab.run(0)
            explorer = lab.explorer(0)
            slider, alert = explorer.get_by_role("slider"), explorer.locator("[role=alert]")
            slider.press("End")
            expect(headline(explorer)).to_contain_text("At m = 8.00")
            expect(alert).to_be_empty()

            stop_kernel(lab)
            if stop_kernel is Lab.restart_kernel:  # the only case that ipywidgets announces
                expect(alert).not_to_be_empty()
            slider.press("Home")
            expect(alert).to_contain_text("run this cell again")
            expect(alert).to_be_in_viewport()
            expect(slider).to_have_value("8")
            expect(explorer).to_have_attribute("aria-busy", "false")


def test_it_answers_in_notebook_7(lab):
    name = lab.write("seven.ipynb", ["from fcm_teach.widgets import *\nexplore_fuzzifier()"])
    with closing(lab.page.context.new_page()) as page:
        page.goto(urljoin(lab.page.url, f"/notebooks/{name}"))
        session = "window.jupyterapp?.shell.currentWidget?.sessionContext.session"
        page.wait_for_function(f"{session}?.kernel?.status === 'idle'")
        assert page.evaluate("jupyterapp.name") == "Jupyter Notebook"
        seven = Lab(page, lab.home)
        seven.run(0)
        explorer = seven.explorer(0)
        explorer.get_by_role("slider").click()
        for key in "m", "b", "End":
            page.keyboard.press(key)
        expect(headline(explorer)).to_contain_text("At m = 8.00")
        assert [cell["cell_type"] for cell in seven.cells()] == ["code"]
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")


def stored_pixels(lab, name):
    (output,) = nbformat.read(lab.folder / name, 4).cells[0].outputs
    assert set(output.data) == {"image/png", "text/plain"}
    return np.asarray(Image.open(io.BytesIO(b64decode(output.data["image/png"]))).convert("RGB"))


def wait_for_cached_frame(lab, text):
    """The kernel writes the frame for the server from a timer, shortly after it has answered."""
    model_id = lab.cells()[0]["outputs"][0]["data"][WIDGET_VIEW]["model_id"]
    file, deadline = lab.home / "runtime/fcm_teach" / model_id, time.monotonic() + PATIENCE
    while not (file.exists() and text.encode() in file.read_bytes()):
        assert time.monotonic() < deadline, f"{file} does not contain {text!r}"
        time.sleep(0.02)


def test_a_notebook_of_the_first_release_opens_runs_and_is_saved_with_the_frame_on_screen(lab):
    name = lab.write("saved.ipynb", ["from fcm_teach.widgets import *\nexplore_fuzzifier()"])
    notebook, png = nbformat.read(lab.folder / name, 4), io.BytesIO()
    Image.new("P", (1600, 740)).save(png, "PNG")
    text = "Explorer: the fuzzifier. Run this cell to use it."
    data = {"image/png": b64encode(png.getvalue()).decode(), "text/plain": text}
    metadata = {"image/png": {"alt": "Clustered points", "width": 800}}
    output = nbformat.v4.new_output("execute_result", data, metadata=metadata, execution_count=1)
    notebook.cells[0].outputs = [output]
    nbformat.write(notebook, lab.folder / name)

    with lab.opened(name):
        expect(lab.output(0).locator("img")).to_have_js_property("naturalHeight", 740)
        lab.run(0)
        lab.explorer(0).get_by_role("slider").press("End")
        expect(headline(lab.explorer(0))).to_contain_text("At m = 8.00")
        expected = pixels(put(explore_fuzzifier(), {"fuzzifier m": 8}))
        wait_for_cached_frame(lab, "At m = 8.00")
        with lab.page.expect_response(is_notebook_save):
            lab.page.keyboard.press("ControlOrMeta+s")
        assert np.array_equal(stored_pixels(lab, name), expected)
    with lab.opened(name):
        assert lab.is_trusted(0)
        expect(lab.output(0).locator("img")).to_have_js_property("naturalHeight", len(expected))
        assert "model not found" not in lab.output(0).inner_text()
