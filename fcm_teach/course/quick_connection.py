"""The Jupyter server's connection to a kernel, made quick enough for a drag."""

from collections import deque
from typing import Any

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

# `kernel.js` sends each request under this key.
REQUEST = b'"fcm_teach_request"'
JUPYTERLABS_PROTOCOL = "v1.kernel.websocket.jupyter.org"


class QuickConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once, and does not say "busy" for an explorer's request.

    JupyterLab answers that word by swapping the tab's icon and redrawing two bars, which costs more
    than the picture does. The "idle" after it still goes out, since the page waits for that.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # Bounded, since a kernel that has died never gets to its requests.
        self._requests: deque[str] = deque(maxlen=100)

    def connect(self) -> Any:
        # Otherwise TCP holds a frame for up to 40 ms, until the message before it is acknowledged.
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    def handle_incoming_message(self, incoming_msg: Any) -> None:
        if self.subprotocol == JUPYTERLABS_PROTOCOL and REQUEST in incoming_msg:
            header = self.session.unpack(deserialize_msg_from_ws_v1(incoming_msg)[1][0])
            if header["msg_type"] == "comm_msg":
                self._requests.append(header["msg_id"])
        super().handle_incoming_message(incoming_msg)

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        if self._requests:
            _, (_, _, parent, _, content, *_) = self.session.feed_identities(outgoing_msg)
            cause = self.session.unpack(parent).get("msg_id")
            if cause in self._requests:
                self._requests.remove(cause)
                if self.session.unpack(content).get("execution_state") == "busy":
                    return
        super().handle_outgoing_message(stream, outgoing_msg)
