import re

import numpy as np
import pandas as pd
import pytest

from fcm_teach.upload import sweep_growing_range
from fcm_teach.validity import best_counts
from fcm_teach.validity.counts import HIGHER_IS_BETTER


def make_groups(group_count, rows_per_group):
    centers = 20 * np.eye(group_count).repeat(rows_per_group, axis=0)
    return pd.DataFrame(centers + np.random.default_rng(0).normal(size=centers.shape))


@pytest.mark.parametrize(("group_count", "expected_end"), [(3, 6), (6, 12), (14, 20)])
def test_sweep_growing_range_passes_peak(group_count, expected_end, capsys):
    scores = sweep_growing_range(make_groups(group_count, 10))
    assert best_counts(scores)["fuzzy silhouette"] == group_count
    assert scores.index.tolist() == list(range(2, expected_end + 1))
    assert capsys.readouterr().out == ""


def test_sweep_growing_range_continues_past_small_dip(monkeypatch):
    silhouettes = pd.Series([46, 60, 67, 68, 66, 72, 79, 70, 60, 50, 40], range(2, 13)) / 100
    monkeypatch.setattr(
        "fcm_teach.upload.cluster_counts.sweep",
        lambda Z, counts: pd.DataFrame(dict.fromkeys(HIGHER_IS_BETTER, silhouettes[list(counts)])),
    )
    assert best_counts(sweep_growing_range(make_groups(8, 10)))["fuzzy silhouette"] == 8


@pytest.mark.parametrize(
    ("group_count", "rows_per_group", "expected"),
    [(24, 5, "c = 20, .* this template's limit"), (8, 3, "c = 4, .* so few rows")],
)
def test_sweep_growing_range_reports_winning_end(group_count, rows_per_group, expected, capsys):
    sweep_growing_range(make_groups(group_count, rows_per_group))
    assert re.search(expected, " ".join(capsys.readouterr().out.split()))
