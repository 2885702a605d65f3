import pytest

from tests.lessons.reading import Reading


@pytest.fixture(scope="module")
def lesson(request):
    """The lesson whose number is in the test file's name."""
    return Reading(request.path.stem.split("_")[1])
