"""Turn an assignment into one class's version of it.

An assignment runs as it stands. Its cell tagged "class-seed" sets `SEED` and makes a random
generator from it. A line such as ``expected = f(X)  # frozen`` is run with the class's seed and
replaced by its value, so neither the seed nor the way to the number reaches the students.
"""

import re
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode

from fcm_teach.course.errors import CourseError
from fcm_teach.course.execution import execute
from fcm_teach.course.notebook_files import code_cells

SEED_TAG = "class-seed"
SEED_LINE = re.compile(r"^SEED = \d+", re.MULTILINE)
FROZEN_LINE = re.compile(r"^(\w+) = .+# frozen$", re.MULTILINE)
VALUE = "text/x-frozen-value"
REPORT_VALUE = rf"""\g<0>
import numpy as _np
_text = repr(_np.asarray(\1).tolist())
display({{"{VALUE}": f"np.array({{_text}})" if _np.ndim(\1) else _text}}, raw=True)"""


def for_class(assignment: NotebookNode, seed: int, path: Path) -> NotebookNode:
    """Return the assignment with its numbers frozen. Its solutions must pass its tests."""
    probe = deepcopy(assignment)
    for cell in code_cells(probe):
        if _sets_seed(cell):
            cell.source = SEED_LINE.sub(f"SEED = {seed}", cell.source)
        cell.source = FROZEN_LINE.sub(REPORT_VALUE, cell.source)
    probe = execute(probe, f"{path.name} with seed {seed}", files=path.parent)

    frozen = deepcopy(assignment)
    for cell, ran in zip(code_cells(frozen), code_cells(probe), strict=True):
        values = [output.data[VALUE] for output in ran.outputs if VALUE in output.get("data", {})]
        if len(values) != len(FROZEN_LINE.findall(cell.source)):
            raise CourseError(f"In {path.name}, a line marked '# frozen' did not run exactly once.")
        cell.update(source=_with_values(cell.source, values), outputs=[], execution_count=None)
    frozen.cells = [cell for cell in frozen.cells if not _sets_seed(cell)]
    return frozen


def _with_values(source: str, values: list[str]) -> str:
    remaining = iter(values)
    return FROZEN_LINE.sub(lambda line: f"{line[1]} = {next(remaining)}", source)


def _sets_seed(cell: NotebookNode) -> bool:
    return SEED_TAG in cell.metadata.get("tags", [])
