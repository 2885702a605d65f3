"""Small notebooks for the tests of the command."""

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from fcm_teach.course.notebook_files import notebook_bytes

EXERCISE = "lesson00.distance_by_hand"


def prose(source, slide_type="-", **ours):
    metadata = {"slideshow": {"slide_type": slide_type}, "fcm_teach": ours}
    return new_markdown_cell(source, metadata=metadata)


def code(source, slide_type="-", **ours):
    metadata = {"slideshow": {"slide_type": slide_type}, "fcm_teach": ours}
    return new_code_cell(source, metadata=metadata)


def exercise(prompt, answer):
    setup = code("import numpy as np\nfrom fcm_teach.exercises import lesson00", "skip")
    return [setup, prose(prompt, "slide", exercise=EXERCISE), code(answer, exercise=EXERCISE)]


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(notebook_bytes(new_notebook(cells=list(cells))))
    return path
