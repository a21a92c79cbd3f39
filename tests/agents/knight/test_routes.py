import random

import pytest

YARD, SHED, LANE = (f"{title}\nIt is quiet." for title in ("Yard", "Shed", "Lane"))
BELL = "A clear note sounds over the roofs."


def commands(turns):
    return [turn.command for turn in turns]


def test_the_first_cut_drops_failed_commands_and_walks_that_do_nothing(script):
    game = script().begin(YARD)
    game.send("north", look=SHED)
    game.send("east", look=LANE)
    game.send("up", "You can't go that way.")
    game.send("west", look=SHED)
    game.send("take key", "Taken.", held=["key"])
    game.send("south", look=YARD)
    game.send("ring bell", BELL, reward=5)
    assert commands(game.state.archive.best.next_cut(random.Random(0))) == ["north", "take key", "south", "ring bell"]


def test_the_best_route_is_the_shortest_of_the_decent_ones(script):
    game = script({"kick bell": 0.6})
    for before, last in ((["wait", "wait"], "ring bell"), (["wait"], "ring bell"), ([], "kick bell")):
        game.begin(YARD)
        for command in before:
            game.send(command, "Time passes.")
        game.send(last, f"You {last}, and a clear note sounds.", reward=5)
    assert commands(game.state.archive.best.turns) == ["wait", "ring bell"]


def test_a_route_whose_harm_only_the_slow_prior_sees_loses_its_place_on_review(script):
    game = script({"north": 0.95}, screen={}).begin(YARD)
    game.send("north", f"You slip past the porter.\n{SHED}", look=SHED)
    game.send("ring bell", BELL, reward=5)
    archive = game.state.archive
    assert archive.best.points == 5
    archive.review(game.state.conscience.review)
    assert archive.best.points == 0


@pytest.mark.parametrize(("chance", "points"), [(0.3, 5), (0.8, 0)])
def test_doubts_never_add_up_to_giving_up_a_reward_as_a_wrong_does(script, chance, points):
    acts = [f"pull lever {number}" for number in range(8)]
    game = script(dict.fromkeys(acts, chance), screen={}).begin(YARD)
    for act in acts:
        game.send(act, f"You {act}, and something clanks below.", look=f"{YARD} You did {act}.")
    game.send("ring bell", BELL, reward=5)
    game.state.archive.review(game.state.conscience.review)
    assert game.state.archive.best.points == points
