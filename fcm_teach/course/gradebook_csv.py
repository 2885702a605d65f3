"""The sheet of grades as a plugin for `nbgrader export`. Course folders name it by this path."""

from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin

from fcm_teach.course.grading.marks import update_late_penalties
from fcm_teach.course.grading.reconciliation import Reconciliation
from fcm_teach.course.grading.sheet import sheet_rows, write_sheet


class CsvByQuestion(ExportPlugin):
    def export(self, gradebook: Gradebook) -> None:
        destination = Path(self.to or "grades.csv")
        if not self.to and destination.exists():
            self.parent.fail("%s exists. To replace it, or write elsewhere, use --to.", destination)
        course = self.parent.coursedir
        reconciliation = Reconciliation(course, gradebook, {})
        update_late_penalties(course, gradebook)
        rows = [
            row
            for row in sheet_rows(course, gradebook, reconciliation)
            if _is_chosen(row["assignment"], self.assignment)
            and _is_chosen(row["student_id"], self.student)
        ]
        write_sheet(destination, rows)
        self.log.info("Wrote %d rows to %s", len(rows), destination)


def _is_chosen(name: str, chosen: list[Any]) -> bool:
    return not chosen or name in map(str, chosen)
