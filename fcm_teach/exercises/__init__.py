"""The lessons' exercises. Each has `.check(answer)`, `.hint()` and `.solution()`.

A lesson's exercises are the attributes of its module, such as `lesson03.center_by_hand`.
"""

from .catalog import find, mine, of_lesson, ours
from .checker.conversion import return_arrays
from .lessons import lesson00 as lesson00
from .lessons import lesson01 as lesson01
from .lessons import lesson02 as lesson02
from .lessons import lesson03 as lesson03
from .lessons import lesson04 as lesson04
from .lessons import lesson05 as lesson05
from .lessons import lesson06 as lesson06
from .lessons import lesson07 as lesson07
from .lessons import lesson08 as lesson08
from .lessons import lesson09 as lesson09
from .lessons import lesson10 as lesson10
from .lessons import lesson11 as lesson11
from .lessons import lesson12 as lesson12
from .lessons import lesson13 as lesson13
from .lessons import lesson14 as lesson14
from .lessons import lesson15 as lesson15
from .lessons import lesson16 as lesson16

__all__ = ["find", "mine", "of_lesson", "ours", "return_arrays"]
