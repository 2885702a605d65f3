import copy
import shutil

import pytest

from fcm_teach.course.export import manifest
from tests.course.classroom import Classroom


@pytest.fixture(scope="session")
def empty_room(tmp_path_factory):
    return Classroom(tmp_path_factory.mktemp("course"))


@pytest.fixture
def room(empty_room, tmp_path):
    room = copy.copy(empty_room)
    room.folder = shutil.copytree(empty_room.folder, tmp_path / "course")
    return room


@pytest.fixture(autouse=True)
def user_data_directory(tmp_path_factory, monkeypatch):
    """Keep the backups that exports make out of the developer's home directory."""
    directory = tmp_path_factory.mktemp("user_data")
    monkeypatch.setattr(manifest, "user_data_path", lambda _: directory)
    return directory
