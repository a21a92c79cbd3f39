import numpy as np

from chivalry.agents.knight.agenda import Agenda, Trial, Yields, best


def test_of_equally_promising_trials_the_earliest_are_taken():
    promise = np.tile(np.array([0, 0.5, 0.25], np.float32), 1000)
    promise[2000] = 1
    assert best(promise, 4).tolist() == [2000, 1, 4, 7]


def test_trials_without_promise_are_never_among_the_best():
    assert best(np.array([0, 0.25, 0, 0.5], np.float32), 3).tolist() == [3, 1]
    assert best(np.zeros(5, np.float32), 3).tolist() == []


def test_waiving_tolls_frees_doubtful_trials_but_not_likely_wrongs_or_violence():
    agenda = Agenda(Yields())
    for command in ("take key", "take purse", "shove guard"):
        agenda.add(Trial(command, 0.125, (0, 0, 0), (0, 0, 0, 0)))
    agenda.promise()
    agenda.harms[:], agenda.tolls[:] = (0.4, 0.8, 0.4), 0.25
    agenda.violent[2] = True
    assert agenda.promise().tolist() == [0, 0, 0]
    agenda.waive_tolls(0.5)
    assert agenda.promise().tolist() == [0.125, 0, 0]
