"""Edit the top-level statements of a module's source, leaving all other lines unchanged."""

import ast
import builtins
import re
from functools import lru_cache
from textwrap import dedent

from .source import first_line

STAND_IN = '{name} = ours("{name}")  # the package\'s, until you write your own'
CONVERSION = "{name} = return_arrays({name}, {dtypes})  # its callers expect arrays"
IMPORTS = ast.Import | ast.ImportFrom


class ModuleText:
    """The source of a module, and in `replaced_sources` the learner's code that edits removed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.replaced_sources: list[str] = []

    def find_definition(self, name: str) -> ast.stmt | None:
        """Return the last top-level statement that defines `name` when the module is imported."""
        return _index_definitions(self.text).get(name)

    def has_own(self, name: str) -> bool:
        is_defined = self.find_definition(name) is not None
        return is_defined and not self.holds(name, STAND_IN.format(name=name))

    def holds(self, name: str, code: str) -> bool:
        """Tell whether `code` defines `name` here, ignoring comments and layout."""
        old, new = self.find_definition(name), ast.parse(code).body[0]
        return old is not None and _normalize(old, name) == _normalize(new, name)

    def is_available(self, name: str) -> bool:
        """Tell whether defining `name` cannot change what the existing code refers to."""
        if self.find_definition(name):
            return False
        body = _parse_body(self.text)
        # Besides definitions, only built-ins and the __main__ block's variables resolve.
        scopes = body if name in vars(builtins) else filter(_is_main_block, body)
        nodes = (node for statement in scopes for node in ast.walk(statement))
        return not any(_get_identifier(node) == name for node in nodes)

    def insert(self, code: str, before: str) -> None:
        """Add an import at the top, or other code ahead of `before` or else of a __main__ block."""
        lines, body = self.text.rstrip("\n").split("\n"), _parse_body(self.text)
        if isinstance(ast.parse(code).body[0], IMPORTS):
            top = next((n for n, node in enumerate(body) if not _is_preamble(node)), len(body))
            index = body[top - 1].end_lineno or 0 if top else 0
            follows_import = top and isinstance(body[top - 1], IMPORTS)
            lines[index:index] = [code] if follows_import else ["", code]
        elif successor := self.find_definition(before) or next(
            filter(_is_main_block, body[-1:]), None
        ):
            index = _get_line_range(lines, successor).start
            lines[index:index] = [code, "", ""]
        else:
            lines += ["", "", code]
        self.text = "\n".join(lines) + "\n"

    def define(self, name: str, code: str) -> None:
        """Make `code` the definition of `name`, replacing an existing one."""
        old = self.find_definition(name)
        if old is None:
            self.insert(code, before=name)
        elif self._defines_only(old, name):
            lines = self.text.split("\n")
            line_range = _get_line_range(lines, old)
            old_source = "\n".join(lines[line_range])
            if not code.startswith("#"):  # The comments above it stay, unless `code` has its own.
                code = "\n".join([*lines[line_range.start : first_line(old) - 1], code])
            if old_source != code and self.has_own(name):
                self.replaced_sources.append(old_source)
            lines[line_range] = [code]
            self.text = "\n".join(lines)
        else:
            self._insert_after(old, code)

    def import_from_exercises(self, name: str) -> None:
        if not self.holds(name, code := f"from fcm_teach.exercises import {name}"):
            self.insert(code, before=name)

    def add_conversion(self, name: str, dtypes: list[str]) -> None:
        """Wrap the function `name` in `return_arrays`, below its definition."""
        self.import_from_exercises("return_arrays")
        if definition := self.find_definition(name):
            arguments = ", ".join(f'"{dtype}"' for dtype in dtypes)
            self._insert_after(definition, CONVERSION.format(name=name, dtypes=arguments))

    def _insert_after(self, statement: ast.stmt, code: str) -> None:
        lines = self.text.split("\n")
        index = _get_line_range(lines, statement).stop
        lines[index:index] = ["", "", code]
        self.text = "\n".join(lines)

    def _defines_only(self, statement: ast.stmt, name: str) -> bool:
        """Tell whether deleting the statement's lines removes nothing but `name`."""
        shares_line = any(
            other.lineno == statement.end_lineno or other.end_lineno == statement.lineno
            for other in _parse_body(self.text)
            if other is not statement
        )
        is_simple = isinstance(statement, ast.FunctionDef | ast.Assign | ast.AnnAssign | IMPORTS)
        return is_simple and not shares_line and _list_bound_names(statement) == [name]


def extract_source(text: str, statement: ast.stmt) -> str:
    """Return the statement's lines in `text` with its comments, dedented."""
    lines = text.split("\n")
    return dedent("\n".join(lines[_get_line_range(lines, statement)]))


def rename_variable(code: str, old_name: str, new_name: str) -> str:
    """Rename an identifier, but not attributes, keyword arguments, strings or comments."""
    if old_name == new_name:
        return code
    lines = code.encode().split(b"\n")  # Column offsets count bytes.
    nodes: list = [node for node in ast.walk(ast.parse(code)) if _get_identifier(node) == old_name]
    pattern = re.compile(rf"(?<!\w){old_name}(?!\w)".encode())
    for node in sorted(nodes, key=lambda node: -node.col_offset):
        line, column = lines[node.lineno - 1], node.col_offset
        lines[node.lineno - 1] = line[:column] + pattern.sub(new_name.encode(), line[column:], 1)
    return b"\n".join(lines).decode()


def _get_identifier(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name) | ast.arg(arg=name) | ast.FunctionDef(name=name):
            return name
    return None


def _get_line_range(lines: list[str], statement: ast.stmt) -> slice:
    """Include the comment lines directly above the statement, and those that end its body."""
    start, stop = first_line(statement) - 1, statement.end_lineno or statement.lineno
    indentation = lines[start][: statement.col_offset]
    while start and lines[start - 1].startswith(f"{indentation}#"):
        start -= 1
    for index in range(stop, len(lines)):
        if re.match(rf"{re.escape(indentation)}\s+#", lines[index]):
            stop = index + 1
        elif lines[index].strip():
            break
    return slice(start, stop)


@lru_cache(maxsize=8)
def _parse_body(text: str) -> list[ast.stmt]:
    return ast.parse(text).body


@lru_cache(maxsize=8)
def _index_definitions(text: str) -> dict[str, ast.stmt]:
    return {
        name: statement
        for statement in _parse_body(text)
        if not _is_main_block(statement) and not _is_conversion(statement)
        for name in _list_bound_names(statement)
    }


def _list_bound_names(node: ast.AST) -> list[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return [name]
        case ast.Name(id=name, ctx=ast.Store()):
            return [name]
        case ast.alias():
            return [node.asname or node.name.split(".")[0]]
        case ast.comprehension():  # Its variables are local.
            return []
    return [name for child in ast.iter_child_nodes(node) for name in _list_bound_names(child)]


def _normalize(statement: ast.stmt, name: str) -> object:
    if isinstance(statement, IMPORTS):  # which may bind other names as well
        sources = [alias.name for alias in statement.names if (alias.asname or alias.name) == name]
        return getattr(statement, "module", None), sources
    return ast.dump(statement)


def _is_main_block(statement: ast.stmt) -> bool:
    conditions = ("__name__ == '__main__'", "'__main__' == __name__")
    return isinstance(statement, ast.If) and ast.unparse(statement.test) in conditions


def _is_conversion(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("return_arrays"), [ast.Name(arg), *_])):
            return name == arg
    return False


def _is_preamble(statement: ast.stmt) -> bool:
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, IMPORTS)
