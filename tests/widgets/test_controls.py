"""Setting controls from code, and from a view."""

import json

import numpy as np
import pytest

from fcm_teach import widgets
from fcm_teach.widgets.controls import Slider
from tests.widgets.driving import EXPLORERS, open_explorer, put, send


@pytest.mark.parametrize(
    ("label", "value", "cause"),
    [
        ("seed", "3", "seed must be a number"),
        ("threshold", np.nan, "threshold must be a number"),
        ("old_u", "copied", r"one of \['never', 'alias', 'copy'\]"),
    ],
)
def test_an_impossible_value_is_refused_and_changes_nothing(label, value, cause):
    explorer = widgets.explore_stopping()
    before = explorer.controls[label].value
    with pytest.raises(ValueError, match=cause):
        explorer.controls[label].value = value
    assert explorer.controls[label].value == before


def test_values_are_brought_into_range_and_counts_are_whole():
    values = {"iteration cap": np.float64(7.4), "seed": -3, "threshold": 0}
    explorer = put(widgets.explore_stopping(), values)
    assert [explorer.controls[label].value for label in values] == [7, 0, 1e-10]


def test_a_decade_sliders_knob_is_its_exponent_but_typed_text_is_its_value():
    explorer = widgets.explore_stopping()
    for sent in -3, "1e-3":
        explorer.reset()
        controls = send(explorer, "set", control="threshold", value=sent)["controls"]
        assert explorer.controls["threshold"].value == 1e-3
        assert [c["value"] for c in controls if c["id"] == "threshold"] == [-3]


def test_a_control_that_is_kept_still_works_after_a_reset():
    explorer = widgets.explore_magnifier()
    power = explorer.controls["power"]
    explorer.reset()
    power.value = 1
    assert explorer.summary.startswith("At power 1")


def test_a_late_drag_of_a_handle_that_has_gone_is_ignored():
    explorer = widgets.explore_loop()
    events = [
        {"type": "set", "control": "c", "value": 2},
        {"type": "drag", "panel": 0, "handle": 2, "at": [0.5, 0.5]},
    ]
    assert "fault" not in json.loads(
        explorer.live.answer(json.dumps({"id": 1, "events": events}))[0]
    )
    assert explorer.summary == put(widgets.explore_loop(), {"clusters c": 2}).summary


def test_a_click_after_a_reset_in_one_request_lands_in_the_new_picture():
    explorer, expected = put(widgets.explore_loop(), {"data": "Iris"}), widgets.explore_loop()
    add = {"type": "add", "panel": 0, "at": [0.9, 0.1]}
    explorer.live.answer(json.dumps({"id": 1, "events": [{"type": "reset"}, add]}))
    send(expected, **add)
    assert explorer.scene.added == expected.scene.added


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        (".0%", "3%", 0.03),
        (".0%", "3", 0.03),
        (".0%", " 2,5 % ", 0.025),
        (".0%", "３％", 0.03),
        (".0%", "%", 0.09),
        (".2f", "−０。５", -0.5),
        (".2f", "3%", 0.09),
    ],
)
def test_slider_parses_text_in_readout_unit(format, text, expected):
    slider = Slider("x", "x", 0.09, -1, 1, 0.01, format)
    slider.take(text)
    assert slider.value == expected


@pytest.mark.parametrize("name", EXPLORERS)
def test_slider_accepts_its_own_readout_at_every_step(name):
    sliders = [c for c in open_explorer(name).scene.controls if isinstance(c, Slider)]
    for slider in sliders:
        for position in np.arange(slider.min, slider.max + slider.step / 2, slider.step):
            slider.take(position)
            readout = slider.describe()["readout"]
            slider.take(slider.min)
            slider.take(readout)
            assert abs(slider.describe()["value"] - position) < slider.step / 4, slider
