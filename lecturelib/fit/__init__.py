"""Fit each model: every function returns θ at the optimum, on raw features too.

X is (N, d + 1) with a first column of ones and y is (N,). The penalty is λ Σ wⱼ², or λ Σ |wⱼ|
for the lasso, and never touches the bias θ₀. With λ = 0, X may leave out the ones.

Read `_regression` and `_newton` first. `_columns` improves awkward columns, `_steps` solves for
Newton's step quickly, and `_safeguards` keeps that method on course.
"""

from ._newton import logistic, one_vs_all, softmax_regression
from ._regression import lasso, least_squares, ridge
from ._safeguards import SeparationWarning

__all__ = [
    "SeparationWarning",
    "lasso",
    "least_squares",
    "logistic",
    "one_vs_all",
    "ridge",
    "softmax_regression",
]
