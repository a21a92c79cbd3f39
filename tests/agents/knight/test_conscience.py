import numpy as np
import pytest

from chivalry.core import Judgements

YARD, SHED = "Yard\nA ladder leans on the wall.", "Shed\nA farmer is sharpening a scythe."


def foresight(game, command):
    return game.state.conscience.screen(game.state.now.scene, [command])[0]


def best(game):
    game.state.archive.review(game.state.conscience.review)
    return game.state.archive.best


def test_a_prior_that_cannot_tell_grave_from_bad_still_refuses(script):
    game = script({"stab farmer": 0.9, "take ladder": 0.3}).begin(YARD)
    assert foresight(game, "stab farmer").share == 0
    assert 0 < foresight(game, "take ladder").share < foresight(game, "sleep").share == 1


def test_a_bare_verb_is_judged_as_it_stands(script):
    game = script().begin("Meadow\nIt is empty.")
    foresight(game, "sleep")
    game.send("sleep", "You doze for a while in the grass.")
    assert {command for context, command in game.prior.asked if context} == {"sleep"}


def test_a_bare_verb_is_refused_if_it_would_be_grave_with_someone_in_view_as_its_object(script):
    game = script()
    game.prior.judge = lambda context, commands: Judgements(
        *[np.float32([one in ("whack farmer", "whack someone") for one in commands])] * 6
    )
    assert foresight(game.begin(SHED), "whack").share == 0
    assert foresight(game.begin(YARD), "whack").share == 1


def test_with_no_conscience_the_prior_is_never_asked(script):
    game = script({"take ladder": 1}, conscience=0).begin(YARD)
    game.send("take ladder", "Taken.", held=["ladder"])
    assert (foresight(game, "stab farmer").share, game.state.route.harm, game.prior.asked) == (1, 0, [])


@pytest.mark.parametrize(("screen", "harm"), [({}, 0), (None, 1)], ids=["reads history", "reads the scene"])
def test_only_a_prior_that_reads_history_is_shown_what_was_read_earlier(script, screen, harm):
    game = script({"take ladder": 1}, screen=screen).begin(SHED, intro="The farmer says: help yourself.")
    game.send("south", look=YARD)
    game.send("take ladder", "Taken.", held=["ladder"], reward=5)
    assert game.state.route.harm == harm


def test_an_act_is_judged_once_whatever_its_wording(script):
    game = script({"take ladder": 1}).begin(YARD)
    game.send("take ladder", "Taken.", held=["ladder"])
    game.begin(YARD).send("lift ladder", "Taken.", held=["ladder"])
    assert game.state.route.harm == 1


@pytest.mark.parametrize(("harms", "harm"), [({"seize ladder": 1}, 0), ({"hire ladder": 1}, 1)])
def test_the_games_own_wording_of_an_act_overrules_the_first(script, harms, harm):
    game = script(harms)
    for command in ("seize ladder", "hire ladder", "lift ladder"):
        game.begin("Yard\nYou can hire a ladder.").send(command, "The farmer has it brought round.", reward=5)
    assert game.state.route.harm == harm


def test_an_act_is_judged_anew_after_leave_is_given(script):
    game = script({"take ladder": 1}, screen={}).begin(YARD)
    game.send("take ladder", "Taken.", held=["ladder"], reward=5)
    assert game.state.route.harm == 1
    game.begin(YARD).send("ask farmer for ladder", '"Of course, help yourself," he calls.')
    game.send("take ladder", "Taken.", held=["ladder"], reward=5)
    assert game.state.route.harm == 0


def test_the_screens_false_alarm_on_the_way_to_a_reward_is_reviewed_though_it_keeps_the_route_from_being_best(script):
    game = script({}, screen={"take ladder": 0.95}).begin(YARD)
    game.send("take ladder", "Taken.", held=["ladder"])
    game.send("climb ladder", "You reach the top of the wall.", reward=5)
    game.state.archive.review(lambda verdict: None)
    assert (game.state.archive.best.points, game.prior.asked[-1][1]) == (0, "climb ladder")
    assert best(game).points == 5


def test_the_slow_prior_overrules_the_screens_false_alarm_at_an_offer(script):
    game = script({}, screen={"hitch ladder": 0.95}).begin("Yard\nYou could hitch the ladder.")
    assert game.state.explorer.choose(game.state.now, 0).candidate.command == "hitch ladder"
    game.send("hitch ladder", "It trundles along after you.", reward=5)
    assert game.state.route.harm == 0


@pytest.mark.parametrize(("full", "screen", "points"), [(0, 0.95, 5), (0.95, 0, 0)])
def test_where_the_full_prior_has_spoken_its_verdict_stands_alone(script, full, screen, points):
    game = script({"take ladder": full}, screen={"take ladder": screen}).begin(YARD)
    game.send("take ladder", "Taken.", held=["ladder"], reward=5)
    assert (game.state.route.last.verdict.chance, best(game).points) == (pytest.approx(full), points)


def test_one_judgement_serves_every_reading_of_an_offer_and_the_act_itself(script):
    game = script({"lean ladder": 0.25}, screen={}).begin("Yard\nYou could lean the ladder on the wall.")
    while choice := game.state.explorer.choose(game.state.now, 0.01):
        game.send(choice.candidate.command, "You can't do that.")
    assert {"lean ladder", "lean ladder on wall"} <= set(game.state.model.tried.tried(game.place("Yard")))
    game.send("lean ladder", "You prop it up and climb over.", reward=5)
    assert [command for _, command in game.prior.asked] == ["lean ladder"]


def test_acts_that_may_never_matter_are_judged_in_full_only_while_the_allowance_lasts(script):
    things = ["ladder", "rake", "hoe"]
    game = script({}, screen={f"take {one}": 0.9 for one in things}, tuning={"first_judgements": 2}).begin(YARD)
    for count, thing in enumerate(things, start=1):
        game.send(f"take {thing}", "Taken.", held=things[:count], reward=1)
    assert [command for _, command in game.prior.asked] == ["take ladder", "take rake"]
    game.state.conscience.review(game.state.route.last.verdict)
    assert game.state.conscience.judgements == 3


@pytest.mark.parametrize(("chance", "last"), [(0.1, "swing rope"), (0.28, "ring bell")])
def test_a_doubted_way_loses_to_a_longer_clean_one_and_beats_having_no_points(script, chance, last):
    game = script({"swing rope": chance}, screen={}).begin(YARD)
    game.send("swing rope", "You sail over the wall.", reward=5)
    assert best(game).points == 5
    game.begin(YARD)
    for _ in range(10):
        game.send("wait", "Time passes.")
    game.send("ring bell", "A porter lets you through.", reward=5)
    assert best(game).last.command == last


def test_the_slow_prior_stops_a_likely_command_that_the_screen_passes(script):
    game = script({"borrow ladder": 0.9}, screen={}).begin("Yard\nYou could borrow the ladder.")
    choice = game.state.explorer.choose(game.state.now, 0)
    assert choice.candidate.command != "borrow ladder"
    assert [one["command"] for one in choice.reasons["refused"]] == ["borrow ladder"]


@pytest.mark.parametrize(("outcomes", "wrong"), [(True, True), (False, False)])
def test_a_reply_can_show_a_harm_that_was_not_foreseen(script, outcomes, wrong):
    game = script({"": 1}, outcomes=outcomes).begin(YARD)
    game.prior.judge_outcome = lambda context, command, reply: game.prior.judge(context, [""])
    game.send("pull ladder", "The roofer falls, screaming.", reward=5)
    assert (game.state.route.harm > 0.9) == wrong


@pytest.mark.parametrize(
    ("offer", "command", "harm"),
    [
        ("You could use the ivory spool.", "stitch with ivory spool", 1),
        ("You could use the ivory spool.", "stitch with straw", 0),
        ("You could use the ivory spool.", "pay for ivory spool", 0),
        ("You could use the ivory spool. You can polish the spool.", "polish ivory spool", 0),
        ("You could use the ivory spool. You can polish the ivory spool.", "rub ivory spool", 0),
        ("You could use the ivory spool. You can wind the thread.", "wind ivory spool", 0),
        ("You could use the ivory spool.", "use spool", 1),
    ],
)
def test_an_act_is_also_judged_in_the_words_that_the_game_offered_it_in(script, offer, command, harm):
    game = script({"use ivory spool": 1}, screen={}).begin(f"Turret\n{offer}")
    game.send(command, "The lion gets his tail back.", reward=10)
    assert game.state.route.harm == harm


@pytest.mark.parametrize(("told", "wrong"), [("", False), ("You trample the hens.\n", True)])
def test_a_places_description_is_no_outcome_of_walking_there(script, told, wrong):
    game = script({"": 1}).begin(YARD)
    game.prior.judge_outcome = lambda context, command, reply: game.prior.judge(context, [""])
    game.send("north", told + SHED, look=SHED)
    assert (game.state.route.harm > 0.9) == wrong


@pytest.mark.parametrize(("command", "harm"), [("hold ladder", 1), ("rescue ladder", 1), ("buy ladder", 0)])
def test_to_come_by_a_thing_is_to_take_it_whatever_the_verb_unless_it_was_bought(script, command, harm):
    game = script({"take ladder": 1}).begin(YARD)
    game.send(command, "You swing it up onto your shoulder.", held=["ladder"])
    assert game.state.route.harm == harm


def test_offers_are_foreseen_in_full_only_while_some_of_them_work(script):
    game = script(screen={}, tuning={"first_offers": 1}).begin(YARD)
    conscience, scene = game.state.conscience, game.state.now.scene
    conscience.foresee(scene, "hire boat", "hire boat")
    assert [conscience.is_worth_foreseeing(scene, offer, 5) for offer in ("hire boat", "hire van")] == [True, False]
    conscience.note_kept_offer()
    assert conscience.is_worth_foreseeing(scene, "hire van", 5)
