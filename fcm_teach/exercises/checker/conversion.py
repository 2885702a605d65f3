"""Convert a learner's results to arrays: a check accepts lists, but callers compute with them."""

from functools import wraps
from typing import Any

import numpy as np

from .source import Function


def return_arrays(function: Function, *dtypes: Any) -> Function:
    """Wrap a function so that it returns arrays. A check may add this call to my_fcm.py.

    Parameters
    ----------
    function : callable
        It returns one array-like value, or a tuple of them.
    *dtypes
        The dtype of each returned value.

    Examples
    --------
    >>> return_arrays(lambda: [[1, 2]], "float64")()
    array([[1., 2.]])
    """

    @wraps(function)
    def convert_results(*args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        values = zip(result if len(dtypes) > 1 else [result], dtypes, strict=True)
        arrays = tuple(np.asarray(value, dtype)[()] for value, dtype in values)
        return arrays if len(dtypes) > 1 else arrays[0]

    return convert_results
