"""Lesson 11's template: from a learner's file to a saved result, or to the reason why not."""

from .cluster_counts import sweep_growing_range
from .logs import with_logs
from .methods import report
from .stops import Stop, check_clusters, check_rows, forget, stop_on_bad_input
from .template import upload_button

__all__ = [
    "Stop",
    "check_clusters",
    "check_rows",
    "forget",
    "report",
    "stop_on_bad_input",
    "sweep_growing_range",
    "upload_button",
    "with_logs",
]
