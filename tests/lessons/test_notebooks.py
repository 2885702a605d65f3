"""What every lesson must have. `--nbval` checks that the stored outputs are still the true ones."""

import re

import pytest

from fcm_teach.course.exercise_cells import exercise_of, refresh_exercises
from fcm_teach.course.lessons import list_lessons
from fcm_teach.course.notebook_files import code_cells, read_notebook
from fcm_teach.course.server_extension import WIDGET_VIEW
from fcm_teach.exercises import of_lesson
from fcm_teach.exercises.catalog import EXERCISES

each_lesson = pytest.mark.parametrize("path", list_lessons(), ids=lambda path: path.name[:2])


def feedback(notebook):
    cells = [cell for cell in code_cells(notebook) if exercise_of(cell)]
    return [cell.outputs[-1].data["text/plain"] for cell in cells]


def test_the_notebooks_and_the_exercises_have_the_same_lessons():
    with_exercises = sorted({name.partition(".")[0] for name in EXERCISES})
    assert [f"lesson{path.name.partition('_')[0]}" for path in list_lessons()] == with_exercises


@each_lesson
def test_outputs_are_stored_from_one_clean_run(path):
    notebook = read_notebook(path)
    cells = code_cells(notebook)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        if re.search(r"\b(print|show|check)\(|^explore_\w+\(", cell.source, re.MULTILINE):
            assert cell.outputs, cell.source
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr"
            assert WIDGET_VIEW not in output.get("data", {})
    assert all(text.startswith("Not attempted") for text in feedback(notebook))


@each_lesson
def test_nothing_is_hidden_from_nbval(path):
    for cell in read_notebook(path).cells:
        assert not re.search("nbval|raises.exception", f"{cell.source} {cell.metadata}".lower())


@each_lesson
def test_there_are_figures_and_an_explorer_each_with_a_description(path):
    cells = code_cells(read_notebook(path))
    pictures = [out for cell in cells for out in cell.outputs if "image/png" in out.get("data", {})]
    assert len(pictures) >= 5
    assert all(len(picture.metadata["image/png"]["alt"]) > 30 for picture in pictures)
    assert any("explorer" in cell.metadata.get("tags", []) for cell in cells)


@each_lesson
def test_each_exercise_is_placed_once_as_it_is_defined(path):
    notebook = read_notebook(path)
    assert refresh_exercises(notebook) == notebook
    placed = [exercise_of(cell).title for cell in code_cells(notebook) if exercise_of(cell)]
    assert sorted(placed) == sorted(each.title for each in of_lesson(f"lesson{path.name[:2]}"))


@each_lesson
def test_links_lead_somewhere(path):
    prose = "\n".join(cell.source for cell in read_notebook(path).cells)
    targets = re.findall(r"\]\(([^):#]+\.(?:ipynb|md))[)#]", prose)
    assert targets
    assert all((path.parent / target).exists() for target in targets)


@each_lesson
def test_lesson_has_under_2500_words(path):
    prose = [cell.source for cell in read_notebook(path).cells if cell.cell_type == "markdown"]
    assert len(re.findall(r"\S*\w\S*", " ".join(prose))) < 2500
