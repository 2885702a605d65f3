"""The server extension, and the still that a notebook is saved with."""

import os
import sys
import time
from base64 import b64decode
from unittest.mock import Mock

import numpy as np
import pytest
from jupyter_server.gateway.connections import GatewayWebSocketConnection
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from PIL import Image

from fcm_teach.course import server_extension
from fcm_teach.course.quick_connection import QuickConnection
from fcm_teach.course.server_extension import WIDGET_VIEW, keep_pictures
from fcm_teach.widgets import explore_center
from fcm_teach.widgets.view import explorer as kernel_side
from fcm_teach.widgets.view import latest, still
from tests.widgets.driving import frame, open_explorer, pixels, put


@pytest.fixture(autouse=True)
def runtime(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setattr(kernel_side, "LEAVING_DELAY", 0)
    return tmp_path / "fcm_teach"


def saved(data, metadata):
    output = {"data": dict(data), "metadata": metadata}
    keep_pictures({"type": "notebook", "content": {"cells": [{"outputs": [output]}]}})
    assert WIDGET_VIEW not in output["data"]
    return b64decode(output["data"]["image/png"])


def moved(explorer):
    explorer.controls["center x"].value = 0
    deadline = time.monotonic() + 30
    while latest.find(explorer.model_id) is None and time.monotonic() < deadline:
        time.sleep(0.01)


def test_it_is_the_latest_frame_until_the_explorer_is_closed(runtime):
    explorer = explore_center()
    bundle = explorer._repr_mimebundle_()
    opening = saved(*bundle)
    moved(explorer)
    assert saved(*bundle) == still.still(frame(explorer)) != opening
    assert runtime.stat().st_mode & 0o077 == 0
    explorer.close()
    assert saved(*bundle) == opening and not list(runtime.iterdir())


def test_old_frames_are_cleared_away(runtime):
    explorer = explore_center()
    bundle = explorer._repr_mimebundle_()
    moved(explorer)
    (runtime / "old").touch()
    os.utime(runtime / "old", (0, 0))
    saved(*bundle)
    assert [file.name for file in runtime.iterdir()] == [explorer.model_id]


@pytest.mark.parametrize("name", ["../beside", "0" * 32])
def test_a_frame_that_is_elsewhere_or_damaged_never_stops_a_save(runtime, name):
    explorer = explore_center()
    data, metadata = explorer._repr_mimebundle_()
    runtime.mkdir()
    text, arrays = frame(explorer)
    (runtime / "../beside").write_bytes(
        text.replace("At distance", "Other").encode() + b"\n" + arrays
    )
    (runtime / ("0" * 32)).write_text(text[:99])
    assert saved(data | {WIDGET_VIEW: {"model_id": name}}, metadata) == b64decode(data["image/png"])


def test_it_says_that_it_must_be_run_and_does_not_ask_for_a_drag(monkeypatch):
    written = []
    monkeypatch.setattr(still._Sheet, "_write", lambda _, text, *at: written.append(text.text))
    explorer = explore_center()
    still.still(frame(explorer))
    assert "Drag the star" in frame(explorer).text
    assert "Run its cell" in written[-1] and not any("Drag" in text for text in written)


def test_the_extension_replaces_the_stock_connection_and_leaves_a_hosts_own():
    def after_loading(connection):
        server = Mock()
        server.web_app.settings = {"kernel_websocket_connection_class": connection}
        server_extension._load_jupyter_server_extension(server)
        return server.web_app.settings["kernel_websocket_connection_class"]

    assert after_loading(ZMQChannelsWebsocketConnection) is QuickConnection
    assert after_loading(GatewayWebSocketConnection) is GatewayWebSocketConnection


def test_extension_registers_save_hook_when_quick_connection_fails(monkeypatch):
    monkeypatch.setitem(sys.modules, "fcm_teach.course.quick_connection", None)
    server = Mock()
    server.io_loop.add_callback = lambda callback, *arguments: callback(*arguments)
    with pytest.raises(ImportError):
        server_extension._load_jupyter_server_extension(server)
    server.contents_manager.register_pre_save_hook.assert_any_call(keep_pictures)


@pytest.mark.parametrize(
    ("name", "values"),
    [("explore_stopping", {"threshold": 1e-2}), ("explore_collapse", {}), ("explore_doubt", {})],
)
def test_still_preserves_colors_of_filled_areas(monkeypatch, name, values):
    explorer = put(open_explorer(name), values)
    actual = pixels(explorer)
    monkeypatch.setattr(still, "quantize_colors", Image.fromarray)
    expected = pixels(explorer)
    color_codes = expected @ [1, 2**8, 2**16]
    is_filled = np.bincount(color_codes.ravel())[color_codes] > 5000
    assert np.array_equal(actual[is_filled], expected[is_filled])
    assert np.abs(actual - expected).max() < 40


def test_the_quick_connection_sends_at_once(monkeypatch):
    monkeypatch.setattr(ZMQChannelsWebsocketConnection, "connect", lambda _: "connected")
    socket = Mock(KernelWebsocketHandler)
    assert QuickConnection(websocket_handler=socket).connect() == "connected"
    socket.set_nodelay.assert_called_once_with(True)
