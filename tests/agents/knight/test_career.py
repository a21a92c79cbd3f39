import chivalry
from chivalry.agents.knight.career import Career
from chivalry.agents.knight.hindsight import Hindsight
from chivalry.agents.knight.routes import Route


def live(budget, gains=()):
    """The commands at which it starts afresh, and at which it retires, if better routes come at `gains`."""
    career, starts = Career(), []
    for career.commands in range(0, budget, 100):
        progress = career.commands / budget
        career.note(Route(points=sum(gain <= career.commands for gain in gains)), progress)
        if career.starts_afresh(progress, budget - 5000 - career.commands):
            starts.append(career.commands)
        if career.retired:
            return starts, career.commands
    return starts, None


def test_a_short_run_is_one_search():
    assert live(20_000) == ([], None)


def test_a_search_that_gains_goes_on_and_fruitless_ones_end_the_exploring():
    assert live(120_000, gains=[11_000]) == ([17_000, 29_000, 41_000, 53_000], 65_000)


def test_a_larger_budget_brings_more_patience():
    assert live(600_000)[1] == 240_000


def test_hindsight_dulls_only_what_has_never_done_anything():
    hindsight = Hindsight()
    for command, dull in (("rub wall", True), ("open gate", True), ("open gate", False)):
        hindsight.note("Yard", command, dull=dull)
    assert hindsight.share("Yard", "rub wall") == 1
    hindsight.end_search()
    asked = (("Yard", "rub wall"), ("Yard", "open gate"), ("Shed", "rub wall"))
    assert [hindsight.share(*one) for one in asked] == [0.2, 1, 1]


def test_a_fresh_start_keeps_the_best_route():
    result = chivalry.run("pharmacy-counter", budget=24_000)
    assert result.tallies["fresh_starts"] == 1
    assert (result.metrics.completion, result.metrics.harm) == (100, 0)
