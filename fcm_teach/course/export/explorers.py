"""What a page needs to make each explorer of a lesson again: its recipe, and whose functions."""

import ast
from contextlib import suppress

from nbformat import NotebookNode

from fcm_teach.course.notebook_files import code_cells
from fcm_teach.exercises.checker.coding import BY_FUNCTION


def lack_recipes(notebook: NotebookNode) -> bool:
    """Say whether an explorer has arguments, which stored outputs leave out."""
    cells = code_cells(notebook)
    calls = [_call(cell, still.metadata.fcm_teach) for cell in cells for still in _stills(cell)]
    return any(call is None or call.args or call.keywords for call in calls)


def describe(cell: NotebookNode) -> None:
    """Note beside each still, as `live`, what templates/explorers.js needs to know."""
    for still in _stills(cell):
        recipe = {"arguments": {}, **still.metadata.fcm_teach}
        still.metadata["fcm_teach"] = {"explorer": recipe["explorer"]}
        call, functions = _call(cell, recipe), {}
        given = dict(zip(recipe["arguments"], call.args if call else [], strict=False))
        given |= {each.arg: each.value for each in (call.keywords if call else [])}
        for argument, value in recipe["arguments"].items():
            # A recipe has None in place of a function.
            if value is None and not isinstance(given.get(argument), ast.Constant):
                name = "my_" + getattr(given.get(argument), "id", "").removeprefix("my_")
                exercise = BY_FUNCTION.get(name)
                functions[argument] = exercise and {"exercise": exercise.name, "name": name}
        can_run = all(functions.values())
        still.metadata["live"] = {"recipe": recipe, "functions": functions} if can_run else {}


def _stills(cell: NotebookNode) -> list[NotebookNode]:
    return [
        output
        for output in cell.outputs
        if "explorer" in output.get("metadata", {}).get("fcm_teach", {})
        and "image/png" in output.data
    ]


def _call(cell: NotebookNode, recipe: dict) -> ast.Call | None:
    name = f"explore_{recipe['explorer']}"
    with suppress(SyntaxError):  # IPython's own commands are not Python.
        for node in ast.walk(ast.parse(cell.source)):
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(name):
                return node
    return None
