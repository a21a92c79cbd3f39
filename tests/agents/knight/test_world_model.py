import pytest

from chivalry.agents.knight.world_model.operators import GroundOperator, infer_preconditions
from chivalry.core import Fact

YARD, SHED = "Yard\nThere is a gate.", "Shed\nIt is dusty."


def test_the_precondition_that_explains_every_failure_is_found():
    lamp, key, rope = 1 << 1, 1 << 2, 1 << 3
    operator = GroundOperator(0, "open door", 9, None, held=lamp | key | rope, always=key | rope)
    operator.failures = [lamp | rope, 0]
    assert infer_preconditions(operator, lambda fact: 0.1) == key


def test_a_move_that_failed_without_a_thing_is_learned_as_a_strips_operator(script):
    game = script().begin(YARD)
    game.send("take hat", "Taken.", held=["hat"])
    game.send("north", "You can't go that way.")
    game.send("take pass", "Taken.", held=["hat", "pass"])
    game.send("north", look=SHED)
    game.state.model.settle()
    operator = game.operator("Yard", "north").as_operator(game.state.facts)
    assert operator.positive == {Fact("at", ("Yard",)), Fact("has", ("pass",))}
    assert (operator.add, operator.delete) == ({Fact("at", ("Shed",))}, {Fact("at", ("Yard",))})


def test_a_success_without_a_supposed_precondition_removes_it(script):
    game = script().begin(YARD)
    game.send("north", "You can't go that way.")
    game.send("take hat", "Taken.", held=["hat"])
    game.send("north", look=SHED)
    game.state.model.settle()
    assert game.operator("Yard", "north").preconditions
    game.begin(YARD).send("north", look=SHED)
    game.state.model.settle()
    assert not game.operator("Yard", "north").preconditions


def test_picking_up_what_was_put_down_is_no_way_to_get_it(script):
    game = script().begin(YARD)
    game.send("take hat", "Taken.", held=["hat"])
    game.send("north", look=SHED)
    game.send("drop hat", "Dropped.", held=[])
    game.send("take hat", "Taken.", held=["hat"])
    assert [way.place for way in game.state.model.by_effect[game.state.tracker.portable["hat"]]] == [game.place("Yard")]


def test_two_ways_to_one_reward_are_found_to_exclude_each_other(script):
    game = script().begin(YARD)
    game.send("climb gate", "You scramble over the top of it.", reward=5)
    game.begin(YARD).send("oil gate", "It swings open without a sound.", reward=5)
    game.send("climb gate", "There is no need for that now.")
    first, second = game.state.model.rewards
    assert game.state.model.alternatives(first) == 1 << second
    assert game.state.model.alternatives(second) == 1 << first


def test_acts_that_win_the_same_points_and_leave_a_place_the_same_are_ways_to_one_reward(script):
    game, opened = script().begin(YARD), "Yard\nThe gate stands open."
    game.send("kick gate", "It flies back with a crash.", look=opened, reward=5)
    game.begin(YARD).send("oil gate", "It swings open without a sound.", look=opened, reward=5)
    game.send("paint gate", "It looks as good as new.", look="Yard\nThe gate is green.", reward=5)
    model = game.state.model
    ways = [[way.command for way in model.by_effect[reward]] for reward in model.rewards]
    assert ways == [["kick gate", "oil gate"], ["paint gate"]]


def test_a_sight_that_is_not_there_at_every_visit_is_an_effect_of_going_there(script):
    game, shed = script().begin(YARD), "Shed\nIt is dusty. A can of oil is here."
    game.send("north", look=shed)
    model, oil = game.state.model, game.state.facts.number("sees", "Shed", "", "a can of oil is here")
    assert not model.passing >> oil & 1
    game.begin(YARD).send("north", look=SHED)
    game.begin(YARD).send("north", look=shed)
    assert [way.command for way in model.by_effect[oil]] == ["north"]


def test_a_sight_that_goes_with_a_reward_is_lost_only_once_that_is_won(script):
    game, shed = script().begin(YARD), "Shed\nIt is dusty. A can of oil is here."
    game.send("north", look=shed)
    game.begin(YARD).send("kick gate", "It flies back with a crash.", reward=5)
    game.send("north", look=SHED)
    model, oil = game.state.model, 1 << game.state.facts.number("sees", "Shed", "", "a can of oil is here")
    assert not oil & (model.passing | model.lost_sights(game.place("Shed"), game.begin(YARD).state.now.state))
    game.send("kick gate", "It flies back with a crash.", reward=5)
    assert oil & model.lost_sights(game.place("Shed"), game.state.now.state)


def test_an_act_whose_reply_names_the_next_is_taken_for_its_precondition(script):
    game = script().begin(YARD)
    filled = game.send("fill can", "It is full. Now oil the hinge.", look="Yard\nThe gate is rusty.").act
    game.send("oil hinge", "It swings open without a sound.", reward=5)
    game.state.model.settle()
    assert game.operator("Yard", "oil hinge").preconditions == 1 << filled


def test_points_that_only_make_up_for_a_loss_are_no_reward(script):
    game = script().begin(YARD)
    game.send("take cup", "Taken.", held=["cup"], reward=-6)
    game.send("put cup on shelf", "Done.", held=[], reward=6)
    game.send("oil gate", "It swings open without a sound.", reward=6)
    assert [way.command for reward in game.state.model.rewards for way in game.state.model.by_effect[reward]] == [
        "oil gate"
    ]
    assert game.state.route.points == 6


def test_what_is_done_to_an_item_anywhere_needs_that_item_in_hand(script):
    game = script().begin(YARD)
    game.send("take lantern", "Taken.", held=["lantern"])
    lit = game.send("turn on lamp", "The lantern is now on.").act
    game.begin(YARD).send("turn on lamp", "The lantern is now on.")
    game.state.model.settle()
    [way] = game.state.model.by_effect[lit]
    assert (way.place, way.preconditions) == (0, 1 << game.state.tracker.portable["lantern"])


@pytest.mark.parametrize(("reply", "blamed"), [("You can't.", True), ("That has already been done.", False)])
def test_a_command_that_came_too_late_is_not_taken_to_have_lacked_something(script, reply, blamed):
    game = script().begin(YARD)
    game.send("take broom", "Taken.", held=["broom"])
    game.send("pick plums", "You fill your pockets with ripe plums.")
    game.begin(YARD).send("pick plums", reply)
    game.state.model.settle()
    assert bool(game.operator("Yard", "pick plums").preconditions) == blamed
