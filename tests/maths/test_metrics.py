"""Metrics, and the splitting of rows."""

from itertools import permutations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal, assert_equal
from sklearn import metrics as oracle

from lecturelib import metrics
from lecturelib.validation import folds, split


def test_one_class_still_gets_the_whole_matrix():
    assert metrics.confusion_matrix([1, 1, 1], [1, 1, 1]).tolist() == [[0, 0], [0, 3]]
    assert metrics.confusion_matrix([0], [0]).tolist() == [[1, 0], [0, 0]]


def test_no_true_positive_gives_an_f_of_zero():
    assert metrics.f_score([1, 1, 0, 0], [0, 0, 1, 0]) == 0
    assert metrics.f_score([1, 1, 0, 0], [0, 0, 0, 0]) == 0


def test_a_ratio_with_nothing_to_divide_by_is_nan():
    assert np.isnan(metrics.precision([1, 0], [0, 0]))
    assert np.isnan(metrics.recall([0, 0], [1, 0]))
    assert np.isnan(metrics.f_score([0, 0], [0, 0]))
    assert np.isnan(metrics.r_squared([0.1] * 7, np.arange(7)))


def test_r_squared_of_a_diverged_model_is_quiet():
    assert metrics.r_squared([0, 1], [1e200, -1e200]) == -np.inf


@pytest.mark.parametrize("seed", range(20))
def test_scores_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y, predicted = (rng.random((2, rng.integers(1, 30))) < rng.random((2, 1))).astype(int)
    beta = rng.choice([0, 0.5, 1, 2])
    expected = oracle.precision_recall_fscore_support(
        y, predicted, beta=beta, average="binary", zero_division=np.nan
    )
    ours = [metrics.precision(y, predicted), metrics.recall(y, predicted)]
    assert_allclose([*ours, metrics.f_score(y, predicted, beta)], expected[:3])

    y, predicted = rng.integers(0, 20, (2, 60), dtype=np.int8)
    matrix = oracle.confusion_matrix(y, predicted, labels=range(20))
    assert_array_equal(metrics.confusion_matrix(y, predicted, 20), matrix)
    assert metrics.accuracy(y, predicted) == oracle.accuracy_score(y, predicted)
    assert_allclose(metrics.r_squared(y, predicted), oracle.r2_score(y, predicted))


@pytest.mark.parametrize("seed", range(20))
def test_curves_agree_with_scikit_learn_ties_included(seed):
    rng = np.random.default_rng(seed)
    y = np.append([0, 1], rng.integers(0, 2, 3 * seed))
    scores = np.round(y + rng.normal(size=len(y)), seed % 4 - 1)
    curve = oracle.roc_curve(y, scores, drop_intermediate=False)
    assert_allclose(metrics.roc_curve(y, scores), curve[:2])
    assert_allclose(metrics.roc_auc(y, scores), oracle.roc_auc_score(y, scores))
    precision, recall, _ = oracle.precision_recall_curve(y, scores)
    assert_allclose(metrics.precision_recall_curve(y, scores), [precision[-2::-1], recall[-2::-1]])


@pytest.mark.parametrize(("rows", "k"), [(2, 2), (10, 3), (61, 5)])
def test_folds_hold_each_row_out_once(rows, k):
    pairs = folds(rows, k)
    sizes = [len(held) for _, held in pairs]
    assert len(pairs) == k and np.ptp(sizes) <= 1
    assert sorted(np.concatenate([held for _, held in pairs])) == list(range(rows))
    for pair in pairs:
        assert sorted(np.concatenate(pair)) == list(range(rows))


@pytest.mark.parametrize("seed", range(5))
def test_folds_share_out_every_class(seed):
    y = np.random.default_rng(seed).permutation(np.repeat([0, 1, 2], [83, 12, 5]))
    counts = [np.bincount(y[held], minlength=3) for _, held in folds(100, classes=y, seed=seed)]
    assert np.ptp(counts, axis=0).max() <= 1


@pytest.mark.parametrize("counts", [(37, 14), (83, 13, 5), (9, 1, 22, 7), (61, 7, 7, 3)])
@pytest.mark.parametrize("shuffled", [False, True])
def test_the_numbering_of_the_classes_changes_no_split(counts, shuffled):
    y = np.repeat(range(len(counts)), counts)
    if shuffled:
        np.random.default_rng(0).shuffle(y)
    for numbers in permutations([0, 1, 2, 7], len(counts)):
        renumbered = np.array(numbers)[y]
        assert_equal(split(len(y), classes=renumbered), split(len(y), classes=y))
        assert_equal(folds(len(y), classes=renumbered), folds(len(y), classes=y))


def test_split_depends_on_its_seed_alone():
    train, test = split(100)
    assert (len(train), len(test)) == (75, 25)
    assert_array_equal(split(100)[1], test)
    assert set(split(100, seed=1)[1]) != set(test)
