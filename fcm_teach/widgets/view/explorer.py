"""The widget that joins a scene to its view in a notebook."""

import os
from base64 import b64encode
from collections.abc import Mapping
from threading import RLock, Timer
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from ..drawing.display_list import Frame
from ..drawing.picture import WIDTH
from ..live import LiveScene
from ..recipes import recipe
from ..scene import Scene
from . import latest, script, stylesheet
from .lifetime import replace_earlier
from .still import still

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# Seconds from a move until its frame is left for the server. A drag then writes few files.
LEAVING_DELAY = 0.15


class Explorer(AnyWidget):
    """A live picture with its controls. Every `explore_` function returns one.

    Attributes
    ----------
    controls : dict
        The sliders, menus and switches by label. Setting one's `value` redraws the picture.
    summary : str
        What the picture now says in its headline and footnote.

    Examples
    --------
    >>> from fcm_teach.widgets import explore_magnifier
    >>> explorer = explore_magnifier()
    >>> explorer.controls["power"].value = 0
    >>> explorer.summary.startswith("At power 0")
    True
    """

    _esm = script("kernel.js")
    _css = stylesheet()
    # ipywidgets 7 has this method, which would hide the still.
    _ipython_display_ = None

    # The frame that a new view begins with. Answers to a view go as messages, which are lighter.
    frame: Dict = Dict().tag(sync=True)

    def __init__(self, scene: Scene, id: str = "", arguments: Mapping[str, Any] = {}) -> None:
        self._live: LiveScene | None = LiveScene(scene)
        self.id, self._arguments = id, arguments
        self.controls = {each.label: ControlByCode(self, each.id) for each in scene.controls}
        # JupyterLab answers widgets in one thread while cells run in another.
        self._lock = RLock()
        self._unsaved: Frame | None = None
        self._is_displayed = False
        super().__init__(frame=self.live.frame()._asdict())
        self.on_msg(self._answer)
        replace_earlier(self)

    @property
    def live(self) -> LiveScene:
        if self._live is None:
            raise RuntimeError(
                "This explorer was closed to make room for a newer one. Make it again."
            )
        return self._live

    @property
    def scene(self) -> Scene:
        return self.live.scene

    @property
    def summary(self) -> str:
        return self.live.picture.summary

    def recipe(self) -> dict[str, Any]:
        """Return the JSON from which `recipes.build` makes this scene again, as it began."""
        _ = self.live  # A closed explorer has let its arguments go.
        return recipe(self.id, self._arguments)

    def reset(self) -> None:
        """Put every control back where it began, and remove the added points."""
        with self._lock:
            self.live.reset()
            self._publish()

    def close(self) -> None:
        """Let go of the data too, since IPython's `Out` keeps the explorer."""
        if getattr(self, "comm", None) is not None:
            with self._lock:
                latest.discard(self.model_id)
                self.layout.close()
                super().close()
                self.frame, self._live, self._arguments = {}, None, {}

    def __repr__(self) -> str:
        if self.comm is None:
            return "Closed explorer"
        return f"Explorer: {self.scene.name}. Run this cell to use it."

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Offer the live view, and a still for wherever there is no kernel."""
        if self.comm is None:
            return {"text/plain": repr(self)}, {}
        with self._lock:
            png, self._is_displayed = still(self.live.frame()), True
        data = {
            "text/plain": repr(self),
            "image/png": b64encode(png).decode(),
            WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": self.model_id},
        }
        # A recipe holds the data, so only an export asks for it.
        about = self.recipe() if os.environ.get("FCM_TEACH_RECIPES") else {"explorer": self.id}
        _, anywidgets = super()._repr_mimebundle_(**kwargs) or ({}, {})  # Colab needs these.
        ours = {"image/png": {"alt": self.scene.alt, "width": WIDTH}, "fcm_teach": about}
        return data, anywidgets | ours

    def _set(self, id: str, value: Any) -> None:
        with self._lock:
            self.live.set(id, value)
            self._publish()

    def _publish(self) -> None:
        frame = self.live.frame()
        # Numbered, since a hand may have moved the view away from the very same frame.
        self.frame = frame._asdict() | {"number": self.frame.get("number", 0) + 1}
        self._leave_soon(frame)

    def _answer(self, _: Any, message: dict[str, str], buffers: Any) -> None:
        with self._lock:
            if self.comm is not None:  # Its cell may have been run again meanwhile.
                frame = self.live.answer(message["fcm_teach_request"])
                self.send(frame.text, [frame.data] if frame.data else [])
                self._is_displayed = True
                if frame.data:
                    self._leave_soon(frame)

    def _leave_soon(self, frame: Frame) -> None:
        if self._is_displayed:
            if self._unsaved is None:
                Timer(LEAVING_DELAY, self._leave).start()
            self._unsaved = frame

    def _leave(self) -> None:
        with self._lock:
            frame, self._unsaved = self._unsaved, None
            if frame and self.comm is not None:
                latest.leave(self.model_id, frame)


class ControlByCode:
    """One of `Explorer.controls`. It has the control's attributes, and its `value` can be set."""

    __slots__ = "_explorer", "_id"

    def __init__(self, explorer: Explorer, id: str) -> None:
        self._explorer, self._id = explorer, id

    @property
    def value(self) -> Any:
        return self._explorer.live.control(self._id).value

    @value.setter
    def value(self, value: Any) -> None:
        self._explorer._set(self._id, value)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._explorer.live.control(self._id), name)

    def __repr__(self) -> str:
        return f"<{self.label}: {self.value!r}>"
