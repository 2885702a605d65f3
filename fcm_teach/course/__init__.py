"""The ``fcm-teach`` command: hand the lessons to a learner, and export them for a class."""
