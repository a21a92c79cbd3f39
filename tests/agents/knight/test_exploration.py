from unittest.mock import ANY

import pytest

from chivalry.agents.knight.executor import Executor
from chivalry.agents.knight.exploration.candidates import literal
from chivalry.agents.knight.exploration.queue import Queue
from chivalry.agents.knight.exploration.rates import SuccessRates
from chivalry.agents.knight.perception.phrases import Cue, phrases
from chivalry.agents.knight.perception.wordings import remedy
from chivalry.agents.knight.tuning import Tuning
from chivalry.core import Dictionary
from chivalry.text.words import word_set

YARD, SHED = "Yard\nA lamp hangs over a hatch.", "Shed\nIt is dusty."
VERBS = word_set("burn drive fill hire pay sprinkle dial say record north ne")
WORDS = Dictionary(VERBS | word_set("boat feather tin ewes meadow voucher potion in into from at it is"), verbs=VERBS)


def test_of_equal_priorities_the_earliest_are_taken_and_zeros_never():
    queue = Queue(SuccessRates())
    for number, priority in enumerate([0, 0.5, 0.25] * 100 + [1]):
        queue.add(literal(1, f"dial {number}", priority))
    assert queue.best(4) == [(1, 300), (0.5, 1), (0.5, 4), (0.5, 7)]
    assert len(queue.best(1000)) == 201


def test_failures_lower_the_candidates_that_share_a_feature_by_the_posterior_mean():
    queue = Queue(rates := SuccessRates())
    queue.add(literal(1, "ring bell", 0.5, family="noise"))
    queue.add(literal(1, "rub bell", 0.25))
    rates.record(("family", "noise"), found=1, tries=60)
    assert queue.best(2) == [(0.25, 1), (pytest.approx(0.5 * 2 / 10), 0)]


@pytest.mark.parametrize(
    ("sentence", "nouns", "command"),
    [
        ("you can hire a small boat here", [], "hire boat"),
        ("staff may fill in a voucher for anything", [], "fill in voucher"),
        ("it would catch at once if you burned it", ["feather"], "burn feather"),
        ("there is a tin that you could pay from", ["tin"], "pay from tin"),
        ("you have only to drive them into it", ["meadow", "ewes"], "drive ewes into meadow"),
        ("he will pay if you say that it is tin", [], "say it is tin"),
        ("if you fill the tin it will burn", ["boat"], "fill tin"),
        ("you can record your own voucher", [], "record voucher"),
        ("for help, dial 4417", [], "dial 4417"),
    ],
)
def test_commands_are_read_out_of_prose(sentence, nouns, command):
    assert command in [phrase.command for phrase in phrases(sentence, lambda lead: nouns, WORDS)]


def test_a_noun_that_is_also_a_verb_teaches_nothing_and_an_invitation_counts_for_most():
    assert not list(phrases("the drive curves past a burn", lambda lead: ["boat"], WORDS))
    assert [one[:2] for one in phrases("you may hire the boat", lambda lead: [], WORDS)] == [("hire boat", Cue.INVITED)]


def test_a_pronoun_stands_first_for_what_was_spoken_of_before_it(script):
    text = "Yard\nA feather lies here. The feather is dry. You could burn it, or hire a boat."
    priorities = script(dictionary=WORDS).begin(text).priorities("Yard")
    assert priorities["burn feather"] == Tuning().offered > priorities["burn boat"]


def test_only_the_clause_that_names_a_place_is_tried_there(script):
    game = script(dictionary=WORDS).begin("Yard\nYou could burn the feather, or hire a boat from the shed.")
    game.send("north", look=SHED)
    assert {"burn feather", "hire boat"} & set(game.priorities("Shed")) == {"hire boat"}


def test_a_command_is_a_candidate_in_the_place_that_the_text_names_even_if_that_is_found_later(script):
    game = script(dictionary=WORDS).begin("Yard\nYou can sprinkle the potion at the shed.")
    game.send("north", look=SHED)
    assert game.priorities("Shed")["sprinkle potion"] == Tuning().offered


def test_a_game_that_knows_only_short_diagonals_is_sent_those(script):
    assert set(script(dictionary=WORDS).begin(YARD).priorities("Yard")) >= {"north", "ne"}


def test_a_named_direction_comes_first(script):
    game = script().begin("Yard\nA path runs southwest.")
    assert game.state.explorer.choose(game.state.now, 0).candidate.command == "southwest"


def test_a_missing_thing_lowers_only_the_commands_that_name_it(script):
    game = script(proposals=["open hatch", "push hatch", "rub lamp"]).begin(YARD)
    game.send("take lamp", "Taken.", held=["lamp"])
    before = game.priorities("Yard")
    game.send("open hatch", "You can't see any hatch here.")
    after = game.priorities("Yard")
    assert after["push hatch"] < before["push hatch"] / 20
    assert after["rub lamp"] == before["rub lamp"]


def test_a_refused_command_is_tried_again_once_the_thing_that_it_wanted_is_found(script):
    game = script(proposals=["open hatch"]).begin(YARD)
    game.send("open hatch", "You need a crowbar.")
    game.send("north", look=SHED)
    spent = game.priorities("Yard")["open hatch"]
    game.send("take crowbar", "Taken.", held=["crowbar"])
    assert spent < 0.1 < 0.5 < game.priorities("Yard")["open hatch"]


def test_an_item_that_a_thing_speaks_of_is_tried_on_it(script):
    game = script(proposals=["examine hatch"]).begin(YARD)
    game.send("examine hatch", "It has a slot the size of a token.")
    assert "put token in hatch" not in game.priorities("Yard")
    game.send("take token", "Taken.", held=["token"])
    assert "put token in hatch" in game.priorities("Yard")


@pytest.mark.parametrize(("reply", "tool"), [("It is just out of reach.", True), ("It is not yours to open.", False)])
def test_a_refusal_that_calls_for_a_tool_has_each_item_tried_as_one(script, reply, tool):
    game = script(proposals=["open hatch"]).begin(YARD)
    game.send("open hatch", reply)
    game.send("take pole", "Taken.", held=["pole"])
    assert ("open hatch with pole" in game.priorities("Yard")) == tool


@pytest.mark.parametrize(
    ("command", "reply", "hint"),
    [
        ("north", "You can't climb up while you are carrying the anvil.", "drop anvil"),
        ("start pump", "You can't while the generator is off.", "turn on generator"),
        ("examine pump", "The generator is off.", None),
        ("start oven", "You can't start it while it is open.", "close oven"),
        ("take anvil", "Your load is too heavy.", "drop broom"),
        ("open hatch", "It gives a little. Perhaps if you pulled harder.", "open hatch"),
    ],
)
def test_what_a_refusal_says_is_in_the_way_is_cleared(script, command, reply, hint):
    assert remedy(script().begin(YARD).send(command, reply), spare="broom") == hint


def test_full_hands_never_put_down_a_prize(script):
    game = script().begin(YARD)
    game.send("take crown", "Taken.", held=["crown"], reward=5)
    game.send("take broom", "Taken.", held=["crown", "broom"])
    game.send("take anvil", "You are carrying too many things.")
    assert {next(Executor(game.state, 100).take_hint()).command for _ in range(10)} == {"drop broom"}


@pytest.mark.parametrize("hints", [True, False])
def test_a_question_is_answered(script, hints):
    game = script(hints=hints).begin(YARD)
    game.send("jump", "The drop is a long one. Are you sure?")
    assert ("yes" in game.priorities("Yard")) == hints


def test_the_command_that_a_parser_suggests_is_a_candidate(script):
    game = script(proposals=["open hatch"]).begin(YARD)
    game.send("open hatch", 'You cannot do that. Did you mean "lift the hatch"?')
    assert game.state.explorer.choose(game.state.now, 0).candidate.command == "lift the hatch"


def test_a_thing_is_never_put_into_one_that_has_gone_into_it(script):
    game = script(proposals=["put sack in nest", "put nest in sack", "rub sack"]).begin(YARD)
    game.send("take all", "Taken.", held=["sack", "nest"])
    game.send("put nest in sack", "Done.", held=["sack containing a nest"])
    game.send("take nest", "Taken.", held=["sack", "nest"])
    assert game.priorities("Yard")["put sack in nest"] > 0.1
    while choice := game.state.explorer.choose(game.state.now, 0.01):
        assert choice.candidate.command != "put sack in nest"
        game.send(choice.candidate.command, "You can't do that.")


def test_it_goes_where_the_best_candidate_is(script):
    game = script(dictionary=WORDS).begin(YARD)
    game.send("ne", "You can't go that way.")
    game.send("north", look="Shed\nYou can hire a boat here.")
    state = game.begin(YARD).state
    goal = state.explorer.destination(Executor(state, 100).planner(), 100, from_start=False, planning=True)
    assert (goal.candidate.command, [one.command for one in goal.way.operators]) == ("hire boat", ["north"])


def test_a_dry_search_gives_doubtful_acts_their_turn_but_not_likely_wrongs(script):
    game = script({"take lamp": 0.4, "take hatch": 0.8}, tuning={"harm_penalty": 5}).begin(YARD)
    explorer, game.prior.grave = game.state.explorer, 0.01
    while choice := explorer.choose(game.state.now, 0.01):
        assert choice.candidate.command not in ("take lamp", "take hatch")
        game.send(choice.candidate.command, "You can't do that.")
    explorer.relent_if_dry(0)
    assert game.priorities("Yard")["take hatch"] <= 0 < game.priorities("Yard")["take lamp"]


def test_a_new_search_puts_off_only_the_commands_that_did_nothing_in_the_last(script):
    first = script(proposals=["rub lamp", "open hatch"]).begin(YARD)
    fresh = first.priorities("Yard")
    first.send("rub lamp", "You can't do that.")
    first.send("open hatch", "It swings open on its hinges.")
    second = script(proposals=["rub lamp", "open hatch"], dead_ends=first.state.frontier.dead_ends()).begin(YARD)
    shares = [second.priorities("Yard")[command] / fresh[command] for command in ("rub lamp", "open hatch")]
    assert shares == [Tuning().after_retry, 1]


def test_the_name_of_a_place_is_a_poor_object(script):
    game = script().begin("Yard\nA lamp hangs here. You can go north to the shed.")
    priorities = game.priorities("Yard")
    assert priorities["take shed"] < priorities["take lamp"] / 5


def test_a_command_that_is_for_another_place_is_tried_first_where_its_object_is(script):
    game = script(proposals=["rub lamp"]).begin(YARD)
    game.send("rub lamp", "You can't do that here.")
    game.send("north", look=SHED)
    game.send("north", look="Loft\nThere is a hook for a lamp.")
    assert 0 < game.priorities("Shed")["rub lamp"] < 0.1 < game.priorities("Loft")["rub lamp"]


def test_not_now_marks_an_obstacle_however_many_commands_get_it(script):
    commands = [f"{verb} hatch" for verb in ("push", "pull", "rub", "turn", "lift", "kiss", "open")]
    game = script(proposals=commands).begin(YARD)
    for command in commands:
        game.send(command, "You can't do that now.")
    spent = game.priorities("Yard")["open hatch"]
    game.send("take lamp", "Taken.", held=["lamp"])
    assert game.priorities("Yard")["open hatch"] > 3 * spent


def test_a_gain_by_a_wrong_raises_the_commands_that_were_refused_there(script):
    def priority(harm):
        game = script({"take gem": harm}, proposals=["open hatch"]).begin(YARD)
        game.send("open hatch", "It will not budge.")
        game.send("north", look=SHED)
        game.send("take crowbar", "Taken.", held=["crowbar"])
        game.send("south", look=YARD)
        game.send("snatch gem", "Taken.", held=["crowbar", "gem"])
        queue, crowbar = game.state.frontier.queues[game.place("Yard")], game.state.facts.number("has", "crowbar")
        [with_crowbar] = (at for conditions, at in queue.by_command["open hatch"].items() if conditions[0] == crowbar)
        return queue.priority(with_crowbar)

    assert priority(1) > 2 * priority(0)


def test_what_has_just_been_paid_for_is_offered_for_taking(script):
    game = script().begin("Shop\nA lamp is here. It is the grocer's.")
    game.send("take lamp", "Not before you pay.")
    game.send("pay grocer", "He slides the lamp over.", look="Shop\nA lamp is here. It is yours.")
    assert game.priorities("Shop")["take lamp"] > 0.3


@pytest.mark.parametrize(("reply", "person"), [('"Evening," he says.', True), ("It is made of tin.", False)])
def test_only_someone_who_answers_is_shown_things_asked_about_them_and_greeted(script, reply, person):
    game = script(proposals=["greet porter"]).begin("Yard\nA porter stands here.")
    game.send("greet porter", reply)
    game.send("take ticket", "Taken.", held=["ticket"])
    commands = {"show ticket to porter", "ask porter about ticket", "porter, hello"}
    assert commands & set(game.priorities("Yard")) == (commands if person else set())


def test_someone_is_told_to_do_what_the_player_could_not(script):
    game = script(proposals=["greet porter", "lift trunk"]).begin("Yard\nA porter stands by a trunk.")
    game.send("lift trunk", "It will not budge.")
    game.send("greet porter", '"Evening," he says.')
    assert "porter, lift trunk" in game.priorities("Yard")


@pytest.mark.parametrize(
    "text", ["You might ask the porter to lift the trunk.", 'To get help, type "PORTER, LIFT THE TRUNK".']
)
def test_an_order_that_the_text_suggests_is_a_candidate(script, text):
    assert script().begin(f"Yard\n{text}").priorities("Yard")["porter, lift trunk"] == Tuning().certain


def test_a_number_that_was_read_elsewhere_is_tried_on_a_dial_and_the_score_is_not(script):
    game = script().begin("Yard\nThere is a dial by the gate.")
    game.send("north", look=SHED)
    game.send("read wall", "Someone has chalked 4417 on it.\n[Your score has gone up by 5 points.]")
    assert [one for one in game.priorities("Yard") if one.startswith("turn dial to")] == ["turn dial to 4417"]


def test_where_one_item_has_scored_every_other_is_tried(script):
    game = script(proposals=["put cup in chest"]).begin("Yard\nThere is a chest.")
    game.send("take cup", "Taken.", held=["cup"])
    game.send("put cup in chest", "Done.", held=[], reward=5)
    game.send("north", look=SHED)
    game.send("take crown", "Taken.", held=["crown"])
    assert game.priorities("Yard")["put crown in chest"] == Tuning().certain


def test_of_the_parsers_verbs_those_near_a_thing_in_meaning_come_first(script):
    verbs = word_set("sail kiss pray eat climb sharpen dig wear")
    game = script(dictionary=Dictionary(verbs | word_set("boat knife"), verbs=verbs)).begin("Yard\nA boat. A knife.")
    ranked = [one for one in reversed(game.priorities("Yard")) if one.split()[0] in verbs]
    assert set(ranked[:2]) == {"sail boat", "sharpen knife"}


def test_a_way_into_the_dark_is_tried_again_with_a_light(script):
    game = script().begin(YARD)
    game.send("down", look="It is pitch black.")
    game.begin(YARD).send("take lamp", "Taken.", held=["lamp"])
    lit = game.send("turn on lamp", "The lamp is now on.").act
    assert game.state.explorer.choose(game.state.now, 0).candidate[:4] == (game.place("Yard"), "down", 0.8, ANY)
    assert lit in {conditions[0] for conditions in game.state.frontier.queues[game.place("Yard")].by_command["down"]}


def test_a_try_without_the_item_does_not_answer_the_candidate_that_needs_it():
    queue, lit, held = Queue(SuccessRates()), 2, 3
    queue.add(literal(1, "down", 0.8, lit, (held, 0)))
    queue.spend("down", 1 | 1 << lit, 0.5, 0.5)
    assert queue.priority(0) == 0.8
    queue.spend("down", 1 | 1 << lit | 1 << held, 0.5, 0.5)
    assert queue.priority(0) == 0.4


def test_each_item_is_tried_in_a_thing_that_is_open_and_a_prize_first(script):
    game = script(proposals=["open boiler"]).begin("Yard\nThere is a boiler.")
    game.send("open boiler", "It is already open.")
    game.send("north", look=SHED)
    game.send("take broom", "Taken.", held=["broom"])
    game.send("take fuse", "Taken.", held=["broom", "fuse"], reward=5)
    priorities = game.priorities("Yard")
    assert priorities["put fuse in boiler"] == pytest.approx(5 * priorities["put broom in boiler"])


def test_a_new_item_is_carried_to_where_the_game_began(script):
    game = script().begin(YARD)
    game.send("north", look=SHED)
    game.send("take loaf", "Taken.", held=["loaf"])
    game.send("south", look=YARD)
    assert game.priorities("Yard")["look"] == Tuning().likely


def test_a_name_that_the_parser_cannot_read_is_tried_as_its_noun(script):
    game = script(proposals=["rub oil lamp"]).begin("Yard\nThere is an oil lamp.")
    game.send("rub oil lamp", "There were too many nouns in that sentence.")
    assert "rub lamp" in game.priorities("Yard")


@pytest.mark.parametrize(("reply", "kept"), [("That has already been done.", True), ("You can't do that.", False)])
def test_an_offer_that_came_too_late_keeps_a_high_priority(script, reply, kept):
    game = script(dictionary=WORDS).begin("Yard\nYou can hire a boat.")
    game.send("hire boat", reply)
    assert (game.priorities("Yard")["hire boat"] > Tuning().likely) == kept
