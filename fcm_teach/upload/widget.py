"""The base class of lesson 11's widgets."""

from pathlib import Path
from typing import Any

from anywidget import AnyWidget


def read_assets(*names: str) -> str:
    """Return the joined text of scripts or style sheets in this directory."""
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


class TextFallbackWidget(AnyWidget):
    """A widget whose `repr` stands in for it in a saved notebook, the book and the slides."""

    _css = read_assets("widgets.css")

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # The server extension drops the live view from outputs that have this metadata.
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/plain": repr(self)}, metadata | {"fcm_teach": {}}
