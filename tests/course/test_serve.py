import runpy
import socket
import sys

import pytest

from fcm_teach.course import serve


@pytest.mark.parametrize(("platform", "expected"), [("win32", False), ("linux", True)])
def test_page_server_reuses_addresses_except_on_windows(platform, expected, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", platform)
        server_class = runpy.run_path(serve.__file__)["PageServer"]
    with server_class(("127.0.0.1", 0), serve.Pages) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == expected
