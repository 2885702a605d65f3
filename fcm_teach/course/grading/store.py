"""JSON values in a table of gradebook.db, so that they commit in one transaction with the marks."""

import json
from typing import Any

from nbgrader.api import Gradebook
from sqlalchemy import text


class Store:
    """A key-value store on the gradebook's session. The caller commits."""

    def __init__(self, gradebook: Gradebook) -> None:
        self._session = gradebook.db
        self._execute("CREATE TABLE IF NOT EXISTS fcm_teach (name TEXT PRIMARY KEY, value TEXT)")

    def read_value(self, name: str) -> Any:
        value = self._execute("SELECT value FROM fcm_teach WHERE name = :name", name=name).scalar()
        return json.loads(value or "null")

    def write_value(self, name: str, value: Any) -> None:
        self._execute("DELETE FROM fcm_teach WHERE name = :name", name=name)
        insert = "INSERT INTO fcm_teach VALUES (:name, :value)"
        self._execute(insert, name=name, value=json.dumps(value))

    def _execute(self, statement: str, **parameters: str) -> Any:
        return self._session.execute(text(statement), parameters)
