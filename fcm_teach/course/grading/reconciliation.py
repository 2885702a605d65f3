"""Reconcile the gradebook with submitted/, where work may have been renamed, deleted or cleared."""

from pathlib import Path

from nbgrader.api import Assignment, Gradebook, Student, SubmittedAssignment
from nbgrader.coursedir import CourseDirectory

from fcm_teach.course.grading.hand_ins import HandIn, HandIns, get_source_path, normalize_id
from fcm_teach.course.grading.records import Record, RecordStore, graded_path
from fcm_teach.course.grading.store import Store

# Values of `Record.absence`. Work is cleared along with most of the class's, or deleted singly.
CLEARED, DELETED = "cleared", "deleted"
ROSTER_KEY = "roster"


class Reconciliation:
    """Constructing it enrolls `class_list`, and updates every submission's owner and record."""

    def __init__(
        self, course: CourseDirectory, gradebook: Gradebook, class_list: dict[str, dict[str, str]]
    ) -> None:
        self._course, self._gradebook = course, gradebook
        self._records = RecordStore(course, gradebook)
        self._roster = self._update_roster(class_list)
        self.hand_ins = HandIns(course, self._roster, [s.id for s in gradebook.students])
        for assignment in gradebook.assignments:
            self._reconcile_assignment(assignment)
        gradebook.db.commit()

    def find_removed_students(self) -> list[Student]:
        """Return the students who were known only by work that has since been deleted."""
        return [
            student
            for student in self._gradebook.students
            if student.id not in self._roster
            and not self.hand_ins.has_files(student.id)
            and all(self._read_record(entry).absence == DELETED for entry in student.submissions)
        ]

    def _update_roster(self, class_list: dict[str, dict[str, str]]) -> set[str]:
        """Return the ids that a person enrolled, as opposed to those taken from a directory."""
        for student_id, details in class_list.items():
            known = {column: value for column, value in details.items() if value}
            self._gradebook.update_or_create_student(student_id, **known)
        store = Store(self._gradebook)
        enrolled = {*class_list, *(store.read_value(ROSTER_KEY) or [])}
        roster = {
            student.id
            for student in self._gradebook.students
            if student.id in enrolled
            or any([student.first_name, student.last_name, student.email, not student.submissions])
        }
        store.write_value(ROSTER_KEY, sorted(roster))
        return roster

    def _read_record(self, submission: SubmittedAssignment) -> Record:
        source = get_source_path(self._course, submission.assignment)
        return self._records.read_record(submission, source)

    def _reconcile_assignment(self, assignment: Assignment) -> None:
        source = get_source_path(self._course, assignment)
        if not source.is_file():  # Submissions are recognized by their source's text.
            return
        found = {
            s: work for s, work in self.hand_ins.of(source).items() if work.status != "missing"
        }
        records = {entry: self._read_record(entry) for entry in assignment.submissions}
        absent = {entry: records[entry] for entry in records if entry.student_id not in found}
        for student_id in sorted(found.keys() - {entry.student_id for entry in records}):
            candidates = [
                entry
                for entry, record in absent.items()
                if self._is_renamed(entry.student_id, record, student_id, found[student_id])
            ]
            if len(candidates) == 1:
                absent.pop(candidates[0]).assignment = ""  # to regrade it under the new id
                self._move_submission(candidates[0], student_id, source)

        unchanged_count = 0
        for entry, record in records.items():
            if hand_in := found.get(entry.student_id):
                record.absence = ""
                if record.matches_hand_in(hand_in):
                    record.modified_time = hand_in.modified_time
                    unchanged_count += 1
        newly_absent = [record for record in absent.values() if not record.absence]
        for record in newly_absent:
            record.absence = CLEARED if len(newly_absent) > unchanged_count else DELETED
        for entry, record in records.items():
            self._records.write_record(entry, record)

    def _is_renamed(self, old_id: str, record: Record, new_id: str, hand_in: HandIn) -> bool:
        is_enrolled = old_id in self._roster
        if normalize_id(old_id) == normalize_id(new_id):
            return not is_enrolled or record.matches_hand_in(hand_in)
        if record.modified_time is None:
            return not is_enrolled and not record.absence and record.matches_hand_in(hand_in)
        # A rename preserves the file's time, unlike another student's identical submission.
        return record.modified_time == hand_in.modified_time and record.matches_hand_in(hand_in)

    def _move_submission(self, submission: SubmittedAssignment, new_id: str, source: Path) -> None:
        session, old_student = self._gradebook.db, submission.student
        old_directory = graded_path(self._course, old_student.id, source).parent
        new_directory = graded_path(self._course, new_id, source).parent
        if old_directory.is_dir() and not new_directory.exists():
            new_directory.parent.mkdir(parents=True, exist_ok=True)
            old_directory.rename(new_directory)
        print(f"{source.stem}: the work of {old_student.id} is now {new_id}'s, with its marks.")
        new_student = session.get(Student, new_id) or Student(id=new_id)
        session.add(new_student)
        submission.student = new_student
        if old_student.id not in self._roster and not old_student.submissions:
            session.delete(old_student)
        session.flush()
