"""With subshells, the kernel answers an explorer on one thread while a cell runs on another."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE

pytestmark = pytest.mark.browser

KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
# The events force the order that loses sys.stdout: the explorer's call of the learner's function
# starts during the check's call, and ends after it.
EXPLORER_CELL = f"""\
import sys
from threading import Event
from fcm_teach import core
from fcm_teach.exercises import lesson03
from fcm_teach.widgets import explore_loop

move_received, in_check, calls_overlap, check_finished = (Event() for _ in range(4))

def update_in_explorer(X, U, m):
    if in_check.is_set():
        calls_overlap.set()
        check_finished.wait({PATIENCE})
    return core.update_centers(X, U, m)

def answer_and_notify(request):
    if '"seed"' in request:
        move_received.set()
    return original_answer(request)

loop = explore_loop(update_centers=update_in_explorer)
original_answer, loop.live.answer = loop.live.answer, answer_and_notify
loop"""
CHECK_CELL = f"""\
def my_update_centers(X, U, m):
    if not move_received.is_set():
        in_check.set()
        print("check started", file=sys.stderr, flush=True)
        move_received.wait({PATIENCE})
        calls_overlap.wait(2)  # Times out if the checker serializes the calls.
        in_check.clear()
    return core.update_centers(X, U, m)

lesson03.center_update.check(my_update_centers)
was_concurrent = move_received.is_set()
check_finished.set()"""


def test_print_works_after_explorer_moves_during_check(lab):
    (lab.folder / "subshells").mkdir()  # A passing check writes my_fcm.py beside the notebook.
    sources = [EXPLORER_CELL, CHECK_CELL, "print('concurrent:', was_concurrent)"]
    with lab.opened(lab.write("subshells/check.ipynb", sources)):
        lab.page.evaluate(f"{KERNEL}.info")
        if not lab.page.evaluate(f"{KERNEL}.supportsSubshells"):
            pytest.skip("This JupyterLab or ipykernel has no subshells.")
        lab.page.evaluate(f"{KERNEL}.commsOverSubshells = 'perCommTarget'")
        lab.run(0)
        lab.explorer(0)
        lab.start_cell(1)
        lab.output(1).get_by_text("check started").wait_for()
        seed = lab.explorer(0).get_by_role("slider", name="seed")
        seed.press("ArrowRight")
        expect(seed).to_have_attribute("aria-valuetext", "9", timeout=1000 * PATIENCE)
        lab.run(2)
        assert [output["text"] for output in lab.cells()[2]["outputs"]] == ["concurrent: True\n"]
