"""Numbers from other software. Each JSON file names its source."""

import json
from pathlib import Path

from fcm_teach import datasets


def _cases(name):
    return json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))["cases"]


R_CASES = _cases("r_packages.json")
BLOG_RUNS = _cases("blog_trace.json")


def r_case(name):
    """Return one R result with the data that it was computed on."""
    return R_CASES[name], getattr(datasets, R_CASES[name]["dataset"])()[0]
