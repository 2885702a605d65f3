"""Ways to work an explorer, or `interact`, and the stopwatch that runs in the page.

Each gesture returns the milliseconds from each move until its picture is painted, and is shown.
"""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Locator

MOVES = 9
KNOBS = "input[type=range], .noUi-handle"
# Notes when each move was made, when its picture was painted, and when that reached the screen. An
# explorer's is painted when it has drawn its canvases, and `interact`'s when its image has loaded.
# Element Timing tells when an image is on the screen. A canvas has no such report, so a dot of text
# goes out in the same frame, inside the picture, where it gives the browser no more to redraw.
STOPWATCH = """(output) => {
  window.watch?.stop();
  const moves = [], painted = [], shown = [];
  const name = `${Math.random()}`, done = new AbortController();
  const options = { capture: true, signal: done.signal };
  for (const type of ["keydown", "keyup", "pointermove", "pointerup"]) {
    addEventListener(type, (event) => moves.push(event.timeStamp), options);
  }
  output.addEventListener("load", () => painted.push(performance.now()), options);
  const changes = new MutationObserver(() => {
    output.querySelector("img")?.setAttribute("elementtiming", name);
  });
  changes.observe(output, { subtree: true, childList: true, attributeFilter: ["src"] });
  let dot;
  const { prototype } = CanvasRenderingContext2D;
  window.fillRect ??= prototype.fillRect;
  prototype.fillRect = function (...box) {
    fillRect.apply(this, box);
    if (dot) return;
    queueMicrotask(() => painted.push(performance.now()));
    dot = Object.assign(document.createElement("div"), { textContent: "." });
    dot.style = "position:absolute;width:9px;height:20px;contain:strict";
    dot.setAttribute("elementtiming", name);
    this.canvas.after(dot);
    requestAnimationFrame(() => (dot = null));
  };
  const reports = new PerformanceObserver((list) => {
    for (const { identifier, renderTime, element } of list.getEntries()) {
      if (identifier === name) shown.push(renderTime);
      // Only now: a dot that goes before its frame is shown is never reported.
      if (element?.tagName === "DIV") element.remove();
    }
    watch.onShown?.();
  });
  reports.observe({ type: "element" });
  const stop = () => [reports.disconnect(), changes.disconnect(), done.abort()];
  const next = () => new Promise((resolve) => {
    watch.onShown = () => shown.length && resolve([painted[0] - moves[0], shown[0] - moves[0]]);
    watch.onShown();
    setTimeout(() => resolve(null), 5000);
  });
  window.watch = { moves, shown, stop, next };
}"""

Place = tuple[float, float]
# Seeded, but nothing in the page or the kernel can foresee it.
hand = random.Random(0)


class Lag(NamedTuple):
    painted: float
    shown: float


def middle(lags: list[Lag]) -> Lag:
    return Lag(*map(median, zip(*lags, strict=True)))


def _start_watch(part: Locator) -> None:
    part.evaluate(f"(part) => ({STOPWATCH})(part.closest('.jp-Cell-outputArea'))")


def _timed(part: Locator, move: Callable[[], object]) -> list[Lag]:
    """Return one time, or none if the move changed nothing."""
    _start_watch(part)
    time.sleep(0.02 + hand.random() / 60)  # out of step with the screen's frames
    move()
    took = part.page.evaluate("watch.next()")
    return [] if took is None else [Lag(*took)]


def _track(knob: Locator) -> tuple[Callable[[float], Place], int, int]:
    """Return where each stop is on the screen, the present stop, and the last."""
    left, width, y, now, last = knob.evaluate(
        """(knob) => {
          const old = knob.closest(".noUi-target"), box = (old ?? knob).getBoundingClientRect();
          const { min, max } = old?.noUiSlider.options.range ?? knob, inset = old ? 0 : 8;
          const step = old?.noUiSlider.options.step ?? knob.step;
          const value = knob.value ?? knob.ariaValueNow;
          const stops = [value, max].map((each) => Math.round((each - min) / step));
          return [box.left + inset, box.width - 2 * inset, box.top + box.height / 2, ...stops];
        }"""
    )
    return lambda stop: (left + width * stop / last, y), now, last


def slide(knob: Locator) -> list[Lag]:
    """Hold a slider's knob, and jerk it to stops picked at random."""
    mouse, (place, stop, last) = knob.page.mouse, _track(knob)
    mouse.move(*place(stop))
    mouse.down()
    knob.page.wait_for_function("!document.querySelector('.fcm-explorer[aria-busy=true]')")
    times = []
    for _ in range(MOVES):
        stop = hand.choice([other for other in range(last + 1) if abs(other - stop) > last // 50])
        times += _timed(knob, partial(mouse.move, *place(stop)))
    mouse.up()
    return times


def nudge(knob: Locator) -> list[Lag]:
    """Move a slider by key, a stop to the left or the right as chance has it."""
    knob.focus()
    times = []
    for _ in range(MOVES):
        _, stop, last = _track(knob)
        keys = ["ArrowLeft"] * (stop > 0) + ["ArrowRight"] * (stop < last)
        times += _timed(knob, partial(knob.page.keyboard.press, hand.choice(keys)))
    return times


def choose(menu: Locator) -> list[Lag]:
    """Go down a menu by key, and back up if it is short."""
    menu.focus()
    count = menu.evaluate("menu => menu.length") - 1
    keys = (["ArrowDown"] * count + ["ArrowUp"] * count) * MOVES
    presses = (partial(menu.page.keyboard.press, key) for key in keys[: max(MOVES, count)])
    return [took for press in presses for took in _timed(menu, press)]


def flip(switch: Locator) -> list[Lag]:
    """Turn a switch on and off by key."""
    switch.focus()
    keyboard, times = switch.page.keyboard, []
    for _ in range(MOVES):
        keyboard.down("Space")
        times += _timed(switch, partial(keyboard.up, "Space"))
    return times


def _anywhere(box: Locator) -> Place:
    bounds = box.bounding_box()
    assert bounds is not None
    across, down = hand.uniform(0.1, 0.9), hand.uniform(0.1, 0.9)
    return bounds["x"] + across * bounds["width"], bounds["y"] + down * bounds["height"]


def drag(handle: Locator) -> list[Lag]:
    """Hold a handle in the picture, and jerk it to places picked at random."""
    mouse, box = handle.page.mouse, handle.locator("..")
    handle.hover(force=True)
    mouse.down()
    moves = (partial(mouse.move, *_anywhere(box)) for _ in range(MOVES))
    times = [took for move in moves for took in _timed(handle, move)]
    mouse.up()
    return times


def click(box: Locator) -> list[Lag]:
    """Add a few points."""
    mouse, times = box.page.mouse, []
    for _ in range(3):
        mouse.move(*_anywhere(box))
        mouse.down()
        times += _timed(box, mouse.up)
    return times


def sweep(part: Locator, seconds: float = 1.5) -> tuple[float, float]:
    """Pull a knob or a handle to and fro, with a move for each of the screen's frames.

    Returns the pictures shown in each second, and the milliseconds from the last move to the last.
    """
    page = part.page
    if part.evaluate("(part, knobs) => part.matches(knobs)", KNOBS):
        place, stop, last = _track(part)
        first, ends = place(stop), (place(0), place(last))
    else:
        bounds, box = part.bounding_box(), part.locator("..").bounding_box()
        assert bounds is not None and box is not None
        first = bounds["x"] + bounds["width"] / 2, bounds["y"] + bounds["height"] / 2
        ends = (box["x"], first[1]), (box["x"] + box["width"], first[1])
    page.mouse.move(*first)
    page.mouse.down()
    _start_watch(part)
    start = time.monotonic()
    while (passed := (time.monotonic() - start) / seconds) < 1:
        x = ends[0][0] + (ends[1][0] - ends[0][0]) * (0.05 + 0.9 * abs(1 - 2 * passed))
        page.mouse.move(x, first[1])
    page.wait_for_timeout(600)
    moves, paints = page.evaluate("[watch.moves, watch.shown]")
    page.mouse.up()
    rate = 1000 * sum(paint <= moves[-1] for paint in paints) / (moves[-1] - moves[0])
    return rate, max(0, paints[-1] - moves[-1])
