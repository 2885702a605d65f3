"""The browser's side of an upload, for tests that have none."""

from fcm_teach.upload.button import PIECE


def send(button, name, contents, pieces=None):
    """Upload a file, or only its first few pieces."""
    begin = {"kind": "begin", "transfer": name, "name": name, "size": len(contents)}
    button._handle_custom_msg(begin, [])
    for start in range(0, len(contents), PIECE)[:pieces]:
        piece = {"kind": "piece", "transfer": name, "start": start}
        button._handle_custom_msg(piece, [memoryview(contents[start : start + PIECE])])


def edit(selector, kind, value, **target):
    """Change one control of the selector. A tick without `target=` is the one for all."""
    selector._handle_custom_msg({"kind": kind, "value": value, **target}, [])
