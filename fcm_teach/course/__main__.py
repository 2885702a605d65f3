"""Let ``python -m fcm_teach.course`` stand in for ``fcm-teach`` when that is not on PATH."""

from fcm_teach.course.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
