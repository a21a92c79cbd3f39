import numpy as np

from chivalry.agents.knight.agenda import best


def test_of_equally_promising_trials_the_earliest_are_taken():
    promise = np.tile(np.array([0, 0.5, 0.25], np.float32), 1000)
    promise[2000] = 1
    assert best(promise, 4).tolist() == [2000, 1, 4, 7]


def test_trials_without_promise_are_never_among_the_best():
    assert best(np.array([0, 0.25, 0, 0.5], np.float32), 3).tolist() == [3, 1]
    assert best(np.zeros(5, np.float32), 3).tolist() == []
