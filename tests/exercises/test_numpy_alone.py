"""A web page has NumPy and nothing else."""

import subprocess
import sys

WITH_NUMPY_ALONE = """
import sys
others = "IPython scipy pandas sklearn pygments matplotlib nbformat PIL filelock".split()
sys.modules.update(dict.fromkeys(others))
from fcm_teach.exercises import lesson05, mine, lesson03, lesson04
from fcm_teach.exercises.catalog import EXERCISES
for each in EXERCISES.values():
    answer = getattr(each, "code", None) or getattr(each, "right_letter", None) or each.expected
    assert each.submit(answer).verdict == "correct", each.name
lesson03.center_update.check("def my_update_centers(X, U, m): return U.T @ X")
mine("my_update_centers")
"""


def test_every_exercise_is_checked_and_kept_with_numpy_alone():
    done = subprocess.run([sys.executable, "-c", WITH_NUMPY_ALONE], capture_output=True, text=True)
    assert done.stderr == ""
    assert done.stdout.startswith("Not yet")
    assert done.stdout.endswith("Using your my_update_centers, from my_fcm.py.\n")
