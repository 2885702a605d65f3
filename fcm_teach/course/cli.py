"""The ``fcm-teach`` command line."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from fcm_teach.course.errors import CourseError, in_words
from fcm_teach.course.progress import report
from fcm_teach.course.serve import PORT, serve
from fcm_teach.course.start import start

FOLDER = "fcm-lessons"
KINDS = {
    "solutions": "the lessons with every exercise solved and run",
    "slides": "an HTML deck for each lesson",
    "handouts": "an HTML book to print or to put on the web, with live explorers and exercises",
    "assignments": "an nbgrader course folder",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A folder's name may hold characters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run(list(sys.argv[1:] if arguments is None else arguments))
    except (CourseError, OSError) as error:
        print(f"fcm-teach: {in_words(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _run(arguments: list[str]) -> None:
    for_jupyter: list[str] = []
    if arguments[:1] == ["start"] and "--" in arguments:
        split = arguments.index("--")
        arguments, for_jupyter = arguments[:split], arguments[split + 1 :]
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.command == "start":
        start(options.folder, launch=not options.no_launch, jupyter_arguments=for_jupyter)
        return
    if options.command == "progress":
        print(report(options.folder or Path(FOLDER if Path(FOLDER).is_dir() else ".")))
        return
    if options.command == "serve":
        serve(options.folder, options.port, launch=not options.no_launch)
        return
    if options.command == "grade":
        _grade(options)
        return
    if options.seed is not None and (options.kind != "assignments" or options.seed < 0):
        parser.error("--seed takes a whole number from 0 up, and applies only to assignments")
    # Imported here so that `start` does not wait for nbconvert to load.
    from fcm_teach.course.export import export

    export(
        options.kind,
        options.folder,
        source=options.source,
        seed=options.seed,
        overwrite=options.overwrite,
    )


def _grade(options: argparse.Namespace) -> None:
    if not find_spec("nbgrader"):
        raise CourseError(
            "Grading needs the 'teach' extra. In your clone of the project, run:\n"
            '    python -m pip install ".[teach]" --only-binary :all:\n'
            "or let it set up an environment of its own:\n"
            "    python run.py grade COURSE_DIR ASSIGNMENT"
        )
    from fcm_teach.course.grading.command import grade

    grade(options.folder, options.assignment, options.students)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fcm-teach", description="A course on fuzzy c-means.")
    commands = parser.add_subparsers(dest="command", required=True)

    learn = commands.add_parser(
        "start",
        help="copy the lessons to a working folder and open them",
        usage="%(prog)s [-h] [DIR] [--no-launch] [-- JUPYTER_ARGS]",
        description="Copy the lessons that DIR lacks, never overwriting a file, and open the "
        "one last worked on in JupyterLab. "
        "Arguments after -- go to JupyterLab, as in: -- --port 9000",
    )
    learn.add_argument(
        "folder",
        nargs="?",
        type=_path,
        default=FOLDER,
        metavar="DIR",
        help="your working folder (default: %(default)s)",
    )
    learn.add_argument("--no-launch", action="store_true", help="copy, but don't start JupyterLab")

    look = commands.add_parser("progress", help="show what is solved and what is next")
    look.add_argument(
        "folder",
        nargs="?",
        type=_path,
        metavar="DIR",
        help=f"your working folder (default: {FOLDER}, or else the current one)",
    )

    show = commands.add_parser("serve", help="show exported slides or handouts on this machine")
    show.add_argument("folder", type=_path, metavar="DIR", help="the folder that export wrote")
    show.add_argument("--port", type=int, default=PORT, metavar="N", help="(default: %(default)s)")
    show.add_argument("--no-launch", action="store_true", help="don't open a browser")

    teach = commands.add_parser("export", help="build material for teaching a class")
    teach.add_argument(
        "kind", choices=KINDS, help="; ".join(f"{kind}: {what}" for kind, what in KINDS.items())
    )
    teach.add_argument("folder", type=_path, metavar="DIR", help="where to write it")
    teach.add_argument(
        "--from", dest="source", type=_path, metavar="DIR", help="a folder of your edited lessons"
    )
    teach.add_argument(
        "--seed",
        type=int,
        metavar="N",
        help="picks the assignments' data and expected numbers (default: the seed that DIR has, "
        "or else a new one)",
    )
    teach.add_argument(
        "--overwrite",
        action="store_true",
        help="replace files in DIR, keeping a copy of edited ones",
    )

    mark = commands.add_parser(
        "grade",
        help="grade an assignment, and write grades.csv",
        description="Grade what is new or changed in COURSE_DIR/submitted, write "
        "COURSE_DIR/grades.csv, and list what needs a person. This runs the students' code with "
        "your account's rights: see Grading in docs/teaching.md.",
    )
    mark.add_argument("folder", type=_path, metavar="COURSE_DIR", help="from `export assignments`")
    mark.add_argument("assignment", metavar="ASSIGNMENT", help="such as a1_updates")
    mark.add_argument(
        "--students",
        type=_path,
        metavar="FILE",
        help="the class list, as CSV or a workbook: id, first_name, last_name, email",
    )
    return parser


def _path(text: str) -> Path:
    # Not every shell expands ~.
    return Path(text).expanduser()
