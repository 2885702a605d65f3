"""An nbgrader course folder, with one class's own data and expected numbers."""

import os
import shlex
import subprocess
import sys
from functools import partial
from pathlib import Path
from string import Template

from nbformat import NotebookNode

from fcm_teach.course.export.assets import plan_assets
from fcm_teach.course.export.class_numbers import for_class
from fcm_teach.course.export.plan import TEMPLATES, Plan
from fcm_teach.course.lessons import lessons_folder, list_lessons
from fcm_teach.course.notebook_files import notebook_bytes, read_notebook

SEED_FILE = "seed.txt"


def plan_assignments(source: Path, seed: int) -> Plan:
    folder = source / "assignments"
    if not folder.is_dir():
        print(f"{source} has no folder named assignments, so the course's own are used.")
        folder = lessons_folder() / "assignments"
    assignments = list_lessons(folder)
    return {
        **{f"source/{path.stem}/{path.name}": partial(_source, path, seed) for path in assignments},
        "nbgrader_config.py": (TEMPLATES / "nbgrader_config.txt").read_bytes,
        "templates/classic/mathjax.html.j2": _offline_math,
        "README.md": partial(_readme, assignments[0].stem, seed),
        "RUBRIC.md": lambda: build_rubric({path.stem: read_notebook(path) for path in assignments}),
        SEED_FILE: f"--seed {seed}\n".encode,
    }


def _source(path: Path, seed: int) -> bytes:
    return notebook_bytes(for_class(read_notebook(path), seed, path))


def _offline_math() -> bytes:
    """Replace nbconvert's macro, which fetches MathJax from the web, by one that holds it."""
    assets = plan_assets(["nbgrader_math.js"], {})
    names = "nbgrader_math.js", "mathjax.js"
    scripts = b"".join(b"<script>%s</script>" % assets[f"assets/{name}"]() for name in names)
    return b"{% macro mathjax(url='') %}{% raw %}" + scripts + b"{% endraw %}{% endmacro %}\n"


def _readme(first: str, seed: int) -> bytes:
    template = Template((TEMPLATES / "course_readme.md").read_text(encoding="utf-8"))
    # After `run.py export`, the environment that has nbgrader is not on PATH.
    python = (subprocess.list2cmdline if os.name == "nt" else shlex.join)([sys.executable])
    return template.substitute(assignment=first, seed=seed, python=python).encode("utf-8")


def build_rubric(assignments: dict[str, NotebookNode]) -> bytes:
    """Gather the written answers, which hold the marking guide and are cleared on release."""
    parts = ["# Rubric for the written answers"]
    for name, notebook in assignments.items():
        for cell in notebook.cells:
            grading = cell.metadata.get("nbgrader", {})
            if cell.cell_type == "markdown" and grading.get("solution") and grading.get("grade"):
                heading = f"## {name}, {grading['grade_id']} ({grading['points']} points)"
                parts += [heading, cell.source]
    return ("\n\n".join(parts) + "\n").encode("utf-8")
