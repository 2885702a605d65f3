"""The view on a light page, in Chromium and in Firefox: by mouse, keys and touch."""

import io
import json
from contextlib import ExitStack, closing

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from fcm_teach.datasets import three_blobs
from fcm_teach.marks.palette import DARK, PAPER, color, rgba
from tests.browser.conftest import require
from tests.browser.page import hosting
from tests.browser.tabs import NO_FIREFOX, ChromiumTab, find_firefox, firefox_tab
from tests.widgets.driving import EXPLORERS

pytestmark = pytest.mark.browser

POINTERS = pytest.mark.parametrize(("pointer", "width"), [("mouse", 1280), ("touch", 360)])
HELPERS = """(() => {
  window.$ = (selector) => document.querySelector(selector);
  window.$$ = (selector) => [...document.querySelectorAll(selector)];
  window.until = async (test) => {
    for (const start = Date.now(); !test(); await new Promise(requestAnimationFrame)) {
      if (Date.now() - start > 20000) throw new Error(`never true: ${test}`);
    }
  };
  window.fonts = new Set();
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (...given) {
    const zoom = Math.hypot(this.getTransform().a, this.getTransform().b);
    const density = this.canvas.width / this.canvas.clientWidth;
    fonts.add((zoom * this.font.match(/([\\d.]+)px/)[1]) / density);
    fillText.apply(this, given);
  };
})()"""


class Reader:
    """Has an explorer open in a tab."""

    def __init__(self, tab, host):
        self.tab, self.host, self.run = tab, host, tab.run
        tab.open(host.url)
        tab.run(HELPERS)

    def open(self, id, width=1280, theme="light", **arguments):
        self.host.hold(id, **arguments)
        self.tab.resize(width)
        self.run(f"mount('{theme}')")

    def until(self, condition):
        self.run(f"until(() => {condition})")

    def headline(self):
        self.until("$('.fcm-explorer').getAttribute('aria-busy') === 'false'")
        shown = self.run("$('.fcm-headline').textContent")
        assert shown == self.host.live.picture.heading
        return shown

    def place(self, selector, across=0.5, down=0.5):
        box = self.run(f"$({json.dumps(selector)}).getBoundingClientRect().toJSON()")
        return np.add((box["x"], box["y"]), (across * box["width"], down * box["height"])).tolist()

    def press(self, label, pointer="mouse"):
        self.run(f"$$('button').forEach((b) => (b.id = b.textContent === '{label}' ? 'it' : ''))")
        self.tab.stroke(pointer, self.place("#it"))

    def focus(self, control, field="label :is(input, select)"):
        self.run(f"$('[data-control={control}] {field}').focus()")

    def value(self, control):
        self.headline()
        return self.host.live.control(control).value


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browsing(request):
    with hosting() as host, ExitStack() as stack:
        if request.param == "firefox":
            tab = stack.enter_context(firefox_tab(require(find_firefox(), NO_FIREFOX)))
        else:
            context = request.getfixturevalue("chromium").new_context(has_touch=True)
            tab = ChromiumTab(stack.enter_context(closing(context)).new_page())
        yield Reader(tab, host)


@pytest.fixture
def reader(browsing):
    yield browsing
    assert browsing.run("errors.splice(0)") == []


@pytest.mark.parametrize(("width", "theme"), [(1280, "light"), (360, "dark")])
@pytest.mark.parametrize("name", EXPLORERS)
def test_every_explorer_fits_is_legible_and_answers_a_key(reader, name, width, theme):
    reader.open(name.removeprefix("explore_"), width, theme)
    first, last = (reader.place(f".fcm-column:{end}-child", 0, 0) for end in ("first", "last"))
    assert (last[1] > first[1] + 100) == (width == 360)
    assert reader.run("document.documentElement.scrollWidth") <= width
    cut_off = (
        "$$('.fcm-explorer, label, button, p').filter((e) => e.scrollWidth > e.clientWidth + 1)"
    )
    assert reader.run(f"{cut_off}.map((e) => e.textContent)") == []
    sizes = "$$('.fcm-explorer *').map((e) => parseFloat(getComputedStyle(e).fontSize))"
    assert min(reader.run(f"[...fonts, ...{sizes}]")) >= 9.99

    canvases = "$$('canvas').map((canvas) => canvas.toDataURL()).join()"
    reader.run(f"void (window.before = {canvases}, $('input[type=range]').focus())")
    reader.tab.type("ArrowRight")
    reader.headline()
    assert reader.run(f"before !== {canvases}")
    assert reader.run("keys") == []


@pytest.mark.parametrize("width", [360, 1280])
def test_it_follows_a_change_of_theme(reader, width):
    reader.open("first_look", width)
    for theme, colors in ("dark", DARK), ("light", {}):
        reader.run(f"document.body.className = '{theme}'")
        reader.until(f"$('.fcm-explorer').dataset.theme === '{theme}'")
        pixels = np.asarray(Image.open(io.BytesIO(reader.tab.screenshot())).convert("RGB"))
        for code, least in (PAPER, 100_000), (color(0), 500):
            expected = np.round(255 * rgba(colors.get(code, code))[:3])
            assert (pixels[:600, :800] == expected).all(axis=2).sum() > least


def test_the_panels_stack_when_the_window_narrows(reader):
    reader.open("center")
    reader.tab.resize(360)
    reader.until("$$('canvas').every((canvas) => canvas.clientWidth <= 360)")
    # The box was 332 by 250, and distances must still look true.
    shape = reader.run("$('.fcm-box').clientHeight / $('.fcm-box').clientWidth")
    assert shape == pytest.approx(250 / 332, abs=0.01)


@POINTERS
def test_a_handle_follows_a_drag_and_brings_its_sliders(reader, pointer, width):
    reader.open("center", width)
    (x, y), before = reader.place(".fcm-handle"), reader.headline()
    reader.tab.stroke(pointer, (x, y), *((x - 8 * i, y + 6 * i) for i in range(1, 9)))
    reader.until(f"Math.abs($('.fcm-handle').getBoundingClientRect().y - {y + 48}) < 25")
    assert reader.headline() != before
    assert reader.place(".fcm-handle") == pytest.approx([x - 64, y + 48], abs=2)
    assert reader.run("$('input[type=range]').valueAsNumber") == reader.value("center_x") < 1.5
    assert not reader.host.live.scene.added
    reader.press("Reset", pointer)
    reader.until(f"$('.fcm-headline').textContent === {json.dumps(before)}")


@POINTERS
def test_a_click_adds_a_point_and_a_button_removes_it(reader, pointer, width):
    reader.open("fuzzifier", width)
    before = reader.headline()
    reader.tab.stroke(pointer, reader.place(".fcm-box", 0.9, 0.1))
    assert reader.headline() != before
    (place,) = reader.host.live.scene.added
    assert reader.host.live.picture.panels[0].fractions(place) == pytest.approx(
        [0.9, 0.1], abs=0.01
    )
    reader.press("Remove added points", pointer)
    reader.until(f"$('.fcm-headline').textContent === {json.dumps(before)}")


@POINTERS
def test_on_a_slow_connection_a_slider_builds_no_queue_and_ends_on_its_last_value(
    reader, pointer, width
):
    reader.open("fuzzifier", width)
    reader.host.delay = 0.1
    reader.run("""(() => {
      const knob = $("input[type=range]"), seen = (window.seen = []);
      const note = () => seen.push([knob.valueAsNumber, $(".fcm-explorer").ariaBusy]);
      knob.addEventListener("input", note);
      new MutationObserver(note).observe($(".fcm-headline"), { childList: true });
    })()""")
    (left, y), (right, _) = (reader.place("input[type=range]", end) for end in (0.16, 1))
    reader.tab.stroke(pointer, *((x, y) for x in np.linspace(left, right + 9, 25).tolist()))
    assert reader.headline().startswith("At m = 8.00")
    values, busy = zip(*reader.run("seen"), strict=True)
    assert list(values) == sorted(values)  # The knob never jumps back to an old frame's value.
    assert set(busy[:-1]) >= {"true"} and busy[-1] == "false"
    assert reader.host.most_at_once == 1


@pytest.mark.parametrize("zoom", [1, 0.7])
def test_a_dragged_knob_ends_where_a_click_would_put_it_and_then_stays(reader, zoom):
    reader.open("fuzzifier")
    reader.run(f"$('.fcm-explorer').style.scale = {zoom}")
    for part in 0.1, 0.5, 0.9:
        (x, y), start = reader.place("input[type=range]", part), reader.place("[type=range]", 0.3)
        reader.tab.stroke("mouse", (round(x), y))
        clicked = reader.value("m")
        reader.tab.stroke("mouse", start, (start[0] + 9, y), (round(x), y + 40))
        dragged = reader.value("m")
        assert dragged == pytest.approx(clicked, abs=0.051)
        reader.tab.hover(*start)
        reader.tab.stroke("mouse", reader.place(".fcm-footnote"), start, (start[0] + 9, y))
        assert reader.value("m") == dragged == reader.run("$('[type=range]').valueAsNumber")
        reader.run("getSelection().removeAllRanges()")


def test_a_move_that_is_reported_early_is_sent_at_once_and_only_once(reader):
    reader.open("center")
    x, y = reader.place(".fcm-handle")
    reader.tab.stroke("mouse", (x, y), (x + 30, y))
    reader.headline()
    events = [event for request in reader.host.requests for event in request["events"]]
    assert [event["type"] for event in events].count("drag") == 1

    reader.run("""(() => {
      const knob = $("input[type=range]"), { right } = knob.getBoundingClientRect();
      const mouse = { pointerType: "mouse", buttons: 1, clientX: right };
      for (const type of ["pointerdown", "pointerrawupdate", "pointerup"]) {
        knob.dispatchEvent(new PointerEvent(type, mouse));
      }
    })()""")
    assert reader.value("center_x") == pytest.approx(reader.host.live.control("center_x").max)


def test_a_burst_of_moves_is_two_requests(reader):
    reader.open("fuzzifier")
    reader.run("""Array.from({ length: 100 }, () => {
      $("input[type=range]").stepUp();
      $("input[type=range]").dispatchEvent(new Event("input"));
    })""")
    assert reader.headline().startswith("At m = 7.00")
    assert [len(request["events"]) for request in reader.host.requests[1:]] == [1, 1]


def test_hovering_shows_a_points_memberships_and_its_name_as_text(reader):
    markup = "<img src=x>"
    table = pd.DataFrame(three_blobs(9, 0.3)[0], index=[markup, *"abcdefgh"], columns=[markup, "y"])
    reader.open("doubt", X=table)
    live = reader.host.live
    at = live.picture.panels[0].fractions(live.scene.sample.flat[0])
    reader.tab.hover(*reader.place(".fcm-box", *at))
    reader.until("$('[role=tooltip]')")
    title, *lines = reader.run("$$('[role=tooltip] > *').map((line) => line.textContent)")
    assert title == f"row {markup}" and reader.run("$$('img').length") == 0
    assert lines == [f"● cluster {k}: {u:.2f}" for k, u in enumerate(live.scene.drawn[0], 1)]
    reader.tab.hover(*reader.place(".fcm-headline"))
    reader.until("!$('[role=tooltip]')")


def test_a_resting_finger_shows_memberships_and_adds_no_point(reader):
    reader.open("soft_clusters", 360)
    reader.run("""new MutationObserver(() => (window.told ??= $("[role=tooltip] b")?.textContent))
      .observe(document.body, { childList: true, subtree: true })""")
    at = reader.host.live.picture.panels[1].fractions([0, 4])
    reader.tab.stroke("touch", reader.place(".fcm-takes-points", *at), rest=1.5)
    assert reader.run("window.told") == "row 2"
    assert reader.headline() and not reader.host.live.scene.added


@pytest.mark.parametrize(("typed", "m"), [("3,5", 3.5), ("2", 2), ("99", 8), ("two", 2)])
def test_a_typed_value_is_taken_if_it_can_be_and_is_always_answered(reader, typed, m):
    reader.open("fuzzifier")
    reader.focus("m", "[type=text]")
    reader.run("document.activeElement.select()")
    reader.tab.type(*typed, "Enter")
    assert reader.value("m") == m
    assert reader.run("$$('input').map((field) => field.value)") == [f"{m:g}", f"{m:.2f}"]


@pytest.mark.parametrize("text", ["3%", "3"])
def test_percent_box_accepts_percent(reader, text):
    reader.open("neighbors")
    reader.focus("noise", "[type=text]")
    reader.run("document.activeElement.select()")
    reader.tab.type(*text, "Enter")
    assert reader.value("noise") == 0.03
    assert reader.run("document.activeElement.value") == "3%"


def test_a_menu_brings_other_controls_along_and_a_switch_answers_the_space_bar(reader):
    reader.open("loop")
    reader.focus("data")
    reader.tab.type("ArrowDown")
    assert reader.value("data") == "five blobs"
    assert reader.run("[$('[data-control=c] input').value, $$('.fcm-handle').length]") == ["5", 5]
    assert reader.run("$('[data-control=chosen] select').length") == 5
    reader.open("membership")
    reader.focus("reveal")
    reader.tab.type(" ")
    assert reader.headline().startswith("The formula's")


def test_the_player_rewinds_steps_plays_pauses_and_ends(reader):
    reader.open("loop")
    last = reader.value("step")
    for label, step in ("Back", last - 1), ("Rewind", 0), ("Step", 1), ("End", last):
        reader.press(label)
        assert reader.value("step") == step
    reader.press("Play")
    reader.until("$('.fcm-headline').textContent.startsWith('Iteration')")
    reader.press("Pause")
    assert 0 < reader.value("step") < last
    assert reader.run("$('button').textContent") == "Play"


def test_a_fault_in_python_is_shown_and_the_next_move_clears_it(reader, monkeypatch):
    reader.open("fuzzifier")
    reader.focus("m")
    with monkeypatch.context() as patch:
        patch.setattr(reader.host.live.scene, "draw", lambda picture: 1 / 0)
        reader.tab.type("ArrowRight")
        reader.until("$('[role=alert]').textContent.startsWith('ZeroDivisionError')")
    reader.tab.type("ArrowRight")
    assert reader.headline().startswith("At m = 2.10")
    assert reader.run("$('[role=alert]').textContent") == ""
