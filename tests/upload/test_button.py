import errno
import os
from pathlib import Path

import pytest

from fcm_teach import load_table
from fcm_teach.upload import Stop
from fcm_teach.upload.button import PIECE, UploadButton
from tests.upload.browser import send

LONG = bytes(range(256)) * (PIECE // 100)


@pytest.fixture
def button(tmp_path):
    made = UploadButton("table", tmp_path)
    send(made, "first.csv", b"x\n1.5\n2.5\n")
    return made


def assert_stops_even_after_a_restart(button, folder, words):
    for each in button, UploadButton("table", folder):
        with pytest.raises(Stop, match=words):
            each.choose()


def test_a_file_of_many_pieces_arrives_and_outlasts_a_restart(button, tmp_path):
    send(button, "long.csv", LONG)
    assert UploadButton("table", tmp_path).choose().read_bytes() == LONG
    assert UploadButton("photo", tmp_path).choose() is None


def test_half_a_file_is_never_used_and_nor_is_the_one_before(button, tmp_path):
    send(button, "long.csv", LONG, pieces=1)
    assert_stops_even_after_a_restart(button, tmp_path, "long.csv (is arriving|did not arrive)")


def test_a_late_piece_of_an_abandoned_file_is_no_part_of_the_next(button):
    send(button, "long.csv", LONG, pieces=1)
    send(button, "next.csv", b"next", pieces=0)
    button._handle_custom_msg({"kind": "piece", "transfer": "long.csv", "start": 0}, [b"late"])
    button._handle_custom_msg({"kind": "piece", "transfer": "next.csv", "start": 0}, [b"next"])
    assert button.choose().read_bytes() == b"next"


def test_a_full_disk_is_named_and_leaves_no_part_of_the_file(button, tmp_path, monkeypatch):
    def fail(path, *_, **__):
        path.open("w").close()
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", fail)
    monkeypatch.setattr(Path, "write_text", fail)
    send(button, "next.csv", b"next")
    assert_stops_even_after_a_restart(button, tmp_path, "No space left|did not arrive")
    assert not (tmp_path / "uploads" / "next.csv").exists()


def test_an_upload_that_was_deleted_is_missed(button, tmp_path):
    button.choose().unlink()
    assert_stops_even_after_a_restart(button, tmp_path, "first.csv is no longer in the folder")


def test_an_upload_never_replaces_another_of_its_name(button):
    first = button.choose()
    send(button, "first.csv", b"other")
    send(button, "first.csv", b"other")
    assert button.choose().name == "first_2.csv"
    assert first.read_bytes() == b"x\n1.5\n2.5\n"


@pytest.mark.parametrize("name", ["../up.csv", "a\\b:c.csv", ".latest-table.json", "我的 表.csv"])
def test_any_name_stays_in_the_folder(button, tmp_path, name):
    send(button, name, b"mine")
    file = UploadButton("table", tmp_path).choose()
    assert (file.parent, file.read_bytes()) == (tmp_path / "uploads", b"mine")


def test_a_path_and_an_upload_together_are_a_question(button):
    with pytest.raises(Stop, match=r"the upload first\.csv, and the path mine\.csv"):
        button.choose("mine.csv")
    button._handle_custom_msg({"kind": "clear"}, [])
    assert button.choose("mine.csv") == Path("mine.csv")


def test_a_result_is_not_saved_once_another_file_was_chosen(button, tmp_path):
    table = load_table(button.choose())
    send(button, "next.csv", b"next")
    with pytest.raises(Stop, match=r"this result is for first\.csv"):
        button.save(table, [[1, 0], [0, 1]])
    assert list(tmp_path.glob("*.csv")) == []


@pytest.mark.parametrize("extension", [".nii.gz", ".csv.gz", ".npy"])
def test_upload_keeps_extension_when_numbered(button, extension):
    send(button, f"a.1{extension}", b"one")
    send(button, f"a.1{extension}", b"two")
    assert button.choose().name == f"a.1_2{extension}"


def test_upload_resets_when_request_is_unanswered(button, tmp_path):
    send(button, "long.csv", LONG, pieces=1)
    button._handle_custom_msg({"kind": "unanswered", "transfer": "long.csv", "start": PIECE}, [])
    assert_stops_even_after_a_restart(button, tmp_path, "the page was reloaded")


def test_upload_continues_when_another_tab_has_answered(button):
    send(button, "long.csv", LONG, pieces=2)
    button._handle_custom_msg({"kind": "connected"}, [])
    button._handle_custom_msg({"kind": "unanswered", "transfer": "long.csv", "start": PIECE}, [])
    last_piece = {"kind": "piece", "transfer": "long.csv", "start": 2 * PIECE}
    button._handle_custom_msg(last_piece, [LONG[2 * PIECE :]])
    assert button.choose().read_bytes() == LONG
