"""The course's derivations, redone by SymPy and compared with what the code computes."""

import numpy as np
import pytest
import sympy as sp

from fcm_teach.core import WeightedSteps, converge, update_centers, update_memberships
from tests.core.examples import B_START, B, assert_close, textbook_distances, textbook_rule

# Writing m as 1 + e tells SymPy that it is greater than 1.
e = sp.Symbol("e", positive=True)
m = 1 + e
u, D = sp.symbols("u:3", positive=True), sp.symbols("D:3", positive=True)


def value(expression, symbols, numbers):
    return float(expression.subs(dict(zip(symbols, numbers, strict=True))))


def test_the_center_update_is_the_only_minimum_of_j():
    x, v = sp.symbols("x:3", real=True), sp.Symbol("v", real=True)
    J = sum(u[i] ** m * (x[i] - v) ** 2 for i in range(3))
    slope = J.diff(v)
    assert slope.diff(v).is_positive
    root = -slope.subs(v, 0) / slope.diff(v)
    assert sp.simplify(slope.subs(v, root)) == 0

    expected = value(root, [*x, *u, e], [1, 4, -2, 0.2, 0.7, 0.5, 0.7])
    assert_close(update_centers([[1], [4], [-2]], [[0.2], [0.7], [0.5]], 1.7), [[expected]])


def test_the_membership_update_meets_lagranges_conditions_at_a_minimum():
    J = sum(u[k] ** m * D[k] for k in range(3))
    total = sp.Symbol("total", positive=True)
    rule = [D[k] ** (-1 / e) / total for k in range(3)]
    slopes = [sp.simplify(J.diff(u[k]).subs(u[k], rule[k])) for k in range(3)]
    assert sp.simplify(slopes[0] - slopes[1]) == sp.simplify(slopes[0] - slopes[2]) == 0

    rule = [share.subs(total, sum(d ** (-1 / e) for d in D)) for share in rule]
    assert sp.simplify(sum(rule)) == 1
    hessian = sp.hessian(J, u)
    assert hessian.is_diagonal()
    assert all(sp.factor(hessian[k, k]).is_positive for k in range(3))

    expected = [value(share, [*D, e], [1, 4, 25, 0.7]) for share in rule]
    assert_close(update_memberships([[0]], [[1], [-2], [5]], 1.7), [expected])


def test_the_weighted_step_keeps_memberships_that_follow_fcms_rule_at_m_less_power():
    power, S = sp.Symbol("p", positive=True), sp.symbols("S:2", positive=True)
    fuzzifier, total = 1 + power + e, sp.Symbol("total", positive=True)
    fixed = [(S[k] ** power * D[k]) ** (-1 / (fuzzifier - 1 - power)) / total for k in range(2)]
    stepped = [(D[k] / (fixed[k] / S[k]) ** power) ** (-1 / (fuzzifier - 1)) for k in range(2)]
    # Normalizing keeps ratios, so equal ratios mean equal memberships.
    gap = sp.log(stepped[0] / stepped[1]) - sp.log(fixed[0] / fixed[1])
    assert sp.simplify(sp.expand_log(gap)) == 0


@pytest.mark.parametrize(("fuzzifier", "power"), [(3, 1), (4, 2), (2, 0.5)])
def test_the_weighted_method_ends_at_that_fixed_point(fuzzifier, power):
    X = B[12:]  # clusters of unequal size, so that S matters
    end = converge(WeightedSteps(X, fuzzifier, power), centers=B_START, tol=1e-13)
    handicapped = end.memberships.sum(axis=0) ** power * textbook_distances(X, end.centers)
    assert np.ptp(end.memberships.sum(axis=0)) > 1
    assert_close(end.memberships, textbook_rule(handicapped, fuzzifier - power), 1e-10)
