"""From a move to its picture, in real JupyterLab: `python -m benchmarks.explorers [EXPLORER ...]`.

Chromium runs at 2× pixel density. The baseline is `interact`, timed before every other explorer.
"""

import json
import sys
import time
from collections import defaultdict
from inspect import signature
from statistics import median

from playwright.sync_api import Locator, sync_playwright

from benchmarks.gestures import (
    KNOBS,
    Lag,
    choose,
    click,
    drag,
    flip,
    hand,
    middle,
    nudge,
    slide,
    sweep,
)
from benchmarks.timing import print_table
from fcm_teach import widgets
from tests.browser.lab import NO_CHROMIUM, Lab, find_chromium, jupyter_lab

SETUP = """\
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact

from fcm_teach.datasets import photograph, three_blobs
from fcm_teach.widgets import *

large = three_blobs(100_000)[0]"""
BASELINE = """\
points = three_blobs(300)[0]

@interact(slope=(0.0, 4.0, 0.05))
def redraw(slope=2.0):
    plt.figure(figsize=(9, 4))
    plt.scatter(*points.T)
    plt.plot([-2, 6], [-2 * slope, 6 * slope])
    plt.show()"""
COLUMNS = ["lesson data", "100,000 points"]
# What the second column passes to an explorer, by the name of its first parameter.
LARGE = {"X": "large", "image": "photograph()[:250, :400]"}
GESTURES = {
    "sliders": (KNOBS, slide),
    "sliders by key": (KNOBS, nudge),
    "menus": ("select", choose),
    "switches": ("[type=checkbox]", flip),
    "drags in the picture": (".fcm-handle >> nth=0", drag),
    "clicks that add a point": (".fcm-takes-points >> nth=0", click),
}
# Holds back each message to the kernel by `window.delay`, and counts those that are held.
DELAY = """() => {
  const { send } = WebSocket.prototype;
  let held = 0;
  WebSocket.prototype.send = function (message) {
    if (!window.delay) return send.call(this, message);
    window.mostHeld = Math.max(window.mostHeld, ++held);
    setTimeout(() => [held--, send.call(this, message)], delay);
  };
}"""

# The median time of each control, by gesture and column, and then by explorer and label.
Times = dict[tuple[str, str], dict[tuple[str, str], Lag]]


def measure(lab: Lab, names: list[str]) -> tuple[Times, Lag]:
    calls = {}
    for name in names:
        calls[name, COLUMNS[0]] = f"{name}()"
        if large := LARGE.get(next(iter(signature(getattr(widgets, name)).parameters), "")):
            calls[name, COLUMNS[1]] = f"{name}({large})"
    times: Times = defaultdict(dict)
    baseline = []
    with lab.opened(lab.write("benchmark.ipynb", [SETUP, BASELINE, *calls.values()])):
        lab.run(0)
        lab.run(1)
        for index, (name, column) in enumerate(calls, start=2):
            if index % 4 == 2:
                print(name, file=sys.stderr)
                baseline += slide(_in_view(lab.output(1).locator(KNOBS)))
            lab.run(index)
            if refusal := lab.output(index).locator("[data-mime-type$=stderr]").all_inner_texts():
                print(f"Left out {calls[name, column]}: {refusal[-1][-200:]}", file=sys.stderr)
                continue
            explorer = _in_view(lab.explorer(index))
            for gesture, (selector, move) in GESTURES.items():
                for part in explorer.locator(selector).all():
                    label = part.get_attribute("aria-label") or ""
                    if took := move(part):
                        times[gesture, column][name, label] = middle(took)
                    else:
                        print(f"No picture came: {name}, {gesture} {label}", file=sys.stderr)
                    explorer.get_by_role("button", name="Reset").dispatch_event("click")
                    lab.page.wait_for_function("!document.querySelector('[aria-busy=true]')")
            lab.command("notebook:clear-cell-output")
    return times, middle(baseline)


def _in_view(part: Locator) -> Locator:
    part.evaluate("part => part.scrollIntoView({block: 'center'})")
    part.page.wait_for_timeout(200)
    return part


def report(times: Times, baseline: Lag) -> None:
    for clock in Lag._fields:
        _report_clock(times, clock, getattr(baseline, clock))

    def cell(lag: Lag | None) -> str:
        return f"{lag.painted:.0f}, {lag.shown:.0f}" if lag else ""

    rows = [
        [*control, gesture, *(cell(times[gesture, column].get(control)) for column in COLUMNS)]
        for gesture in GESTURES
        for control in times[gesture, COLUMNS[0]] | times[gesture, COLUMNS[1]]
    ]
    header = ["explorer", "control", "gesture", *COLUMNS]
    print_table("Milliseconds until painted, and until shown", header, sorted(rows))


def _report_clock(times: Times, clock: str, baseline: float) -> None:
    def cell(took: float) -> str:
        return f"{took:.0f} ms, {baseline / took:.1f}×"

    rows = []
    for (gesture, column), lags in sorted(times.items()):
        each = {control: getattr(lag, clock) for control, lag in lags.items()}
        slowest = max(each, key=each.__getitem__)
        usual, missed = median(each.values()), sum(t > baseline / 2 for t in each.values())
        worst = f"{cell(each[slowest])}: {' '.join(slowest)}"
        rows.append([gesture, column, cell(usual), worst, f"{missed} of {len(each)}"])
    title = f"Until {clock}: how many times as quick as `interact`, which took {baseline:.0f} ms"
    print_table(title, ["gesture", "data", "median", "slowest", "under 2×"], rows)


def report_sweeps(lab: Lab) -> None:
    cells = {
        "`interact`": (BASELINE, KNOBS, 0),
        "m, lesson data": ("explore_fuzzifier()", KNOBS, 0),
        "m, 100,000 points": ("explore_fuzzifier(large)", KNOBS, 0),
        "a center, lesson data": ("explore_center()", ".fcm-handle", 0),
        "a center, 100,000 points": ("explore_center(large)", ".fcm-handle", 0),
        "a start of the loop, lesson data": ("explore_loop()", ".fcm-handle", 0),
        "m, with every c refitted": ("explore_cluster_count()", "[data-control=m] input", 0),
        "m, on Digits": ("explore_collapse()", KNOBS, 0),
        "smoothing, on the scan": ("explore_neighbors()", "[data-control=smoothing] input", 0),
        "m, with 100 ms added": ("explore_fuzzifier()", KNOBS, 100),
    }
    rows, page = [], lab.page
    page.evaluate(DELAY)
    with lab.opened(lab.write("sweeps.ipynb", [SETUP, *(code for code, *_ in cells.values())])):
        lab.run(0)
        for index, (name, (_, selector, delay)) in enumerate(cells.items(), start=1):
            lab.run(index)
            part = lab.output(index).locator(selector).first
            _in_view(part).hover(force=True)
            page.evaluate("delay => Object.assign(window, {delay, mostHeld: 0}).delay", delay)
            results = zip(*(sweep(part) for _ in range(3)), strict=True)
            held = page.evaluate("(delay = 0, mostHeld)")
            rows.append([name, *(f"{median(each):.0f}" for each in results), held or ""])
            lab.command("notebook:clear-cell-output")
    header = [
        "what is dragged",
        "pictures a second",
        "ms to the last picture",
        "most requests held",
    ]
    print_table("A continuous drag", header, rows)


def report_python(names: list[str]) -> None:
    """Time Python's share alone, by the processor's clock."""
    rows = []
    for name in names:
        live, times = getattr(widgets, name)().live, []
        text, data = live.frame()
        for knob in json.loads(text)["controls"]:
            if knob["kind"] == "slider":
                moves = []
                for _ in range(9):
                    value = hand.uniform(knob["min"], knob["max"])
                    event = {"type": "set", "control": knob["id"], "value": value}
                    start = time.process_time()
                    live.answer(json.dumps({"id": 0, "events": [event]}))
                    moves.append(1000 * (time.process_time() - start))
                times.append(median(moves))
                live.reset()
        size = (len(text) + len(data)) / 1000
        rows.append([f"`{name}`", f"{median(times):.1f}", f"{max(times):.1f}", f"{size:.0f}"])
    header = ["Explorer", "Median slider, ms", "Slowest slider, ms", "First frame, KB"]
    print_table("Python's share of a move on lesson data; frames include images", header, rows)


def main() -> None:
    program = find_chromium() or sys.exit(NO_CHROMIUM)
    names = sys.argv[1:] or [name for name in widgets.__all__ if name.startswith("explore_")]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        with jupyter_lab(browser) as lab:
            report(*measure(lab, names))
            report_sweeps(lab)
    report_python(names)


if __name__ == "__main__":
    main()
