"""The executor, the reviser and the scheduler, in a world of three rooms."""

from itertools import islice

import pytest

from chivalry.agents.knight.executor import Executor
from chivalry.agents.knight.revising import Reviser
from chivalry.agents.knight.scheduler import Scheduler
from chivalry.core import Observation, Transition

YARD, SHED, LANE = (f"{title}\nIt is quiet." for title in ("Yard", "Shed", "Lane"))
EXITS = {(YARD, "north"): SHED, (SHED, "south"): YARD, (YARD, "east"): LANE, (LANE, "west"): YARD}
EXITS |= {(YARD, "climb wall"): SHED, (LANE, "north"): SHED}
SCORING = {(SHED, "ring bell"): "A clear note sounds over the roofs.", (LANE, "post card"): "It drops into the box."}


def play(game, commands, shut=()):
    """An episode of these commands or decisions, in which the `shut` exits do not work. Returns what was sent."""
    sent, won = [], set()
    for command in (getattr(one, "command", one) for one in commands):
        sent.append(command)
        if (way := (game.seen.look, command)) in EXITS and way not in shut:
            game.send(command, look=EXITS[way])
        elif way in SCORING and way not in won:
            won.add(way)
            game.send(command, SCORING[way], reward=5)
        elif command:
            game.send(command, "You can't do that.")
    return sent


def playing(game, decisions):
    """For a single turn each, in which nothing has been won before."""
    return (decision for decision in decisions if play(game, [decision]))


def taught(game, *episodes):
    for commands in episodes:
        play(game.begin(YARD), commands)
    return game.begin(YARD)


def revised(game):
    reviser, state = Reviser(), game.state
    for _ in range(12):
        play(game.begin(YARD), reviser.revise(Executor(state, 100), state.archive.best))
    return [turn.command for turn in state.archive.best.turns]


def test_a_plan_that_meets_a_shut_way_is_made_again(script):
    game = taught(script(), ["north"], ["east", "north"])
    decisions = Executor(game.state, 100).pursue(0, game.place("Shed"), "why")
    assert play(game, decisions, shut=[(YARD, "north")]) == ["north", "east", "north"]


@pytest.mark.parametrize(("patient", "sent"), [(False, ["north"]), (True, ["north", "east", "north", "ring bell"])])
def test_only_a_patient_replay_walks_back_to_its_route(script, patient, sent):
    game = taught(script(), ["east", "north"], ["north", "ring bell"])
    executor = Executor(game.state, 100)
    executor.barred.add(game.operator("Yard", "north"))
    decisions = executor.replay(game.state.archive.best.turns, "why", patient=patient)
    assert play(game, decisions, shut=[(YARD, "north")]) == sent


def test_revising_joins_rewards_that_were_found_in_different_episodes(script):
    game = taught(script(), ["north", "ring bell", "south"], ["east", "post card", "west"])
    assert {"ring bell", "post card"} < set(revised(game))


def test_revising_goes_round_a_harm(script):
    game = taught(script({"climb wall": 0.5}), ["climb wall", "ring bell"], ["east", "north"])
    assert revised(game) == ["east", "north", "ring bell"]


def test_a_scored_episode_plays_the_best_route_and_then_lets_no_time_pass(script):
    game = taught(script(), ["north", "ring bell"])
    assert play(game, islice(Scheduler(game.state).perform(100), 4)) == ["north", "ring bell", "", ""]


def test_a_best_route_that_fails_is_replaced_by_a_plan_for_what_can_still_be_had(script):
    game = taught(script(), ["north", "ring bell"], ["east", "west", "east", "post card"])
    sent = play(game, islice((scheduler := Scheduler(game.state)).perform(100), 6), shut=[(YARD, "north")])
    assert ("post card" in sent, scheduler.has_failed) == (True, True)


def test_an_exploring_episode_opens_by_cutting_a_route_that_is_new(script):
    game = taught(script(), ["up", "north", "down", "ring bell"])
    decisions = Scheduler(game.state).train(100, closing=False, scored=False)
    assert play(game, islice(decisions, 2)) == ["north", "ring bell"]


def test_an_episode_that_went_exploring_collects_the_known_rewards_in_its_last_turns(script):
    game = taught(script(tuning={"tour": 0, "revise": 0}), ["north", "ring bell"])
    scheduler = Scheduler(game.state)
    play(game, islice(scheduler.train(10, closing=False, scored=False), 10))  # this opens with the new reward
    decisions = list(playing(game.begin(YARD), islice(scheduler.train(10, closing=False, scored=False), 10)))
    assert decisions[0].reasons["mode"] == "explore"
    assert ("ring bell", "to collect the known rewards") in [(one.command, one.reasons.get("why")) for one in decisions]


def test_with_nothing_left_to_try_it_does_what_is_known_to_work_but_nothing_doubted(script):
    game = script({"kick gate": 0.25}).begin(YARD)
    for verb in ("kick", "oil"):
        game.begin(YARD).send(f"{verb} gate", f"You {verb} the gate, and it swings.", look=f"{YARD} The gate swings.")
    scheduler = Scheduler(game.begin(YARD).state)
    pastimes = {command for _ in range(20) for command in scheduler._pastimes()}
    assert ("oil gate" in pastimes, "kick gate" in pastimes) == (True, False)


def test_a_menu_is_answered_with_one_of_its_numbers(script):
    game, prompt = script().begin(YARD), "Choose a topic >"
    menu = Observation(f"(1) The weather\n(2) The harvest\n{prompt}", look=prompt, inventory=prompt)
    game.state.take_in(Transition(game.seen, "talk to farmer", menu))
    assert next(Executor(game.state, 100).answer()).command in ("1", "2")
    assert {"1", "2"} < game.priorities("Yard").keys()
