"""Which lesson counts as last worked on, after JupyterLab's autosave."""

import pytest

from fcm_teach.course.progress import last_worked_on, read_lesson
from fcm_teach.course.start import start
from tests.browser.lab import AUTOSAVE_INTERVAL_S

pytestmark = pytest.mark.browser

PANEL = "jupyterapp.shell.currentWidget"
# A short interval would start a second save during a slow one, so the test fires the timer.
CAPTURE_TIMER = """interval => {
  const original = setTimeout;
  window.autosaveCallback = null;
  window.setTimeout = (callback, delay, ...rest) => {
    if (delay === interval) [window.autosaveCallback, window.setTimeout] = [callback, original];
    return original(callback, delay, ...rest);
  };
}"""


def trigger_autosave(lab):
    lab.page.wait_for_function(f"{PANEL}.model.dirty")
    lab.page.evaluate(CAPTURE_TIMER, 1000 * AUTOSAVE_INTERVAL_S)
    lab.command("docmanager:toggle-autosave")
    try:
        lab.page.wait_for_function("autosaveCallback !== null")
        lab.page.evaluate("autosaveCallback()")
        lab.page.wait_for_function(f"!{PANEL}.model.dirty")
    finally:
        lab.command("docmanager:toggle-autosave")


def test_autosave_changes_last_lesson_only_after_edit_or_run(lab):
    directory = lab.folder / "autosave"
    start(directory, launch=False, jupyter_arguments=[])
    first, second, *_ = sorted(directory.glob("*.ipynb"))

    with lab.opened(f"autosave/{first.name}"):
        lab.run([cell["cell_type"] for cell in lab.cells()].index("code"))
        trigger_autosave(lab)
    assert last_worked_on(directory) == first

    with lab.opened(f"autosave/{second.name}"):
        trigger_autosave(lab)  # The kernel has added its version to the metadata.
        assert not read_lesson(second).is_begun
        assert last_worked_on(directory) == first

        lab.page.evaluate(f"{PANEL}.model.cells.get(0).sharedModel.setSource('My notes')")
        trigger_autosave(lab)
    assert last_worked_on(directory) == second

    with lab.opened(f"autosave/{first.name}"):
        lab.command("notebook:hide-all-cell-code")
        trigger_autosave(lab)
    assert read_lesson(first).is_begun
    assert last_worked_on(directory) == second
