"""Write a function, with the imports, constants and helpers that it needs, into a module's text."""

import ast
import builtins
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import unwrap
from itertools import chain, count
from types import ModuleType
from typing import Any

import numpy as np

from .module_text import IMPORTS, STAND_IN, ModuleText, extract_source, rename_variable
from .solutions import OURS
from .source import Function, definition_of, global_names, is_written_in, text_around

LEARNERS = ("__main__", "my_fcm")


class CannotKeep(Exception):
    """Why a function cannot be written down, in words that follow "because"."""


def gather(
    module: ModuleText,
    name: str,
    function: Function,
    passes_check: Callable[[str, Function], bool],
    *,
    replace: bool,
) -> None:
    """Define `function` in `module` as `name`. With `replace`, update comments and helpers too."""
    if hasattr(function, "exercise_function"):
        function = unwrap(function)
    if _home_of(function).startswith("fcm_teach") or function is OURS[name]():
        raise CannotKeep("it is the package's own function")
    _Gatherer(module, name, passes_check, replace).define_function(name, function)


@dataclass
class _Gatherer:
    module: ModuleText
    goal: str
    passes_check: Callable[[str, Function], bool]
    replace: bool
    names: dict[str, str] = field(default_factory=dict)  # notebook name -> module name

    def define_function(self, name: str, function: Function) -> None:
        code = self.code_of(name, function)
        if self.module.find_definition(name) is None:
            self.module.insert(code, before=self.goal)
        elif self.replace or not self.module.holds(name, code):
            self.module.define(name, code)

    def code_of(self, name: str, function: Any) -> str:
        """Return the function's text under this name, once all that it needs is in the module."""
        tree = definition_of(function)
        if tree is None:
            raise CannotKeep(f"the text of `{name}` is not at hand as a plain `def`")
        if isinstance(tree, ast.Lambda):
            code = f"{name} = {ast.unparse(tree)}"
        else:
            code = extract_source(text_around(function), tree)
            self.names[tree.name] = name
            code = rename_variable(code, tree.name, name)
        # Defaults and annotations are worked out when the `def` runs, so its code names none.
        heading = [tree.args, *filter(None, [getattr(tree, "returns", None)])]
        needed = [n.id for part in heading for n in ast.walk(part) if isinstance(n, ast.Name)]
        for each in dict.fromkeys(needed + global_names(function.__code__)):
            # The module may have shadowed a built-in that the notebook has not.
            is_shadowed = each in vars(builtins) and self.module.find_definition(each)
            if each in function.__globals__ or is_shadowed:
                code = rename_variable(code, each, self._provide(each, function.__globals__))
        return code

    def _provide(self, name: str, namespace: dict[str, Any]) -> str:
        """Make sure that the module has this global, and return its name there."""
        if name not in self.names:
            self.names[name] = name
            if not (name in OURS and self._provide_exercise_function(name, namespace)):
                self.names[name] = self._provide_helper(name, namespace)
        return self.names[name]

    def _provide_exercise_function(self, name: str, namespace: dict[str, Any]) -> bool:
        """Return False if the notebook uses an exercise's function name for something else."""
        value = namespace[name]
        if self.module.has_own(name) and not self.replace:
            return True
        if not is_written_in(namespace, value):
            self._provide_stand_in(name)
            return True
        if name == self.goal or not self.passes_check(name, value):
            return False
        self.define_function(name, value)
        return True

    def _provide_helper(self, name: str, namespace: dict[str, Any]) -> str:
        code = self._binding(name, namespace)
        # Another lesson may have used this name for something else, and both must survive.
        for alias in chain([name], (f"{name}_{number}" for number in count(2))):
            renamed = code if alias == name else _rebound(code, name, alias)
            if alias not in OURS and self.module.is_available(alias):
                self.module.insert(renamed, before=self.goal)
            if self.module.holds(alias, renamed):
                break
        if self.replace and is_written_in(namespace, namespace.get(name)):
            self.module.define(alias, renamed)  # Its comments may differ.
        return alias

    def _binding(self, name: str, namespace: dict[str, Any]) -> str:
        value = (vars(builtins) | namespace)[name]
        if isinstance(value, ModuleType):
            return f"import {value.__name__}" + ("" if value.__name__ == name else f" as {name}")
        if (exercise := getattr(value, "exercise_function", None)) in OURS:  # It came from `mine`.
            return self._from_exercise(name, exercise)
        if is_written_in(namespace, value):
            return self.code_of(name, value)
        if home := _home_of(value):
            return f"from {home} import {value.__name__}" + (
                "" if value.__name__ == name else f" as {name}"
            )
        if exercise := next((key for key, ours in OURS.items() if ours() is value), None):
            return self._from_exercise(name, exercise)
        literal = repr(value.item() if isinstance(value, np.generic) else value)
        if isinstance(value, float) and not np.isfinite(value):
            return f'{name} = float("{literal}")'
        try:
            ast.literal_eval(literal)
        except (ValueError, SyntaxError):
            raise CannotKeep(f"it uses the notebook's `{name}`, which is not plain code") from None
        return f"{name} = {literal}"

    def _from_exercise(self, name: str, exercise: str) -> str:
        self._provide_stand_in(exercise)
        return f"{name} = {exercise}"

    def _provide_stand_in(self, name: str) -> None:
        if self.module.find_definition(name) is None:
            self.module.import_from_exercises("ours")
            self.module.insert(STAND_IN.format(name=name), before=self.goal)


def _home_of(value: Any) -> str:
    """Return the shortest path of a module from which the value can be imported, if any."""
    parts = str(getattr(value, "__module__", "")).split(".")
    homes = [".".join(parts[: n + 1]) for n in range(len(parts))]
    # Compiled functions, such as np.log, may not know their module.
    for home in [*homes, "numpy", "scipy.special"] if hasattr(value, "__name__") else []:
        if getattr(sys.modules.get(home), value.__name__, None) is value and home not in LEARNERS:
            return home
    return ""


def _rebound(code: str, old: str, new: str) -> str:
    if isinstance(ast.parse(code).body[0], IMPORTS):
        return f"{code.partition(' as ')[0]} as {new}"
    return rename_variable(code, old, new)
