import pytest

YARD, SHED = "Yard\nA lamp hangs over a hatch.", "Shed\nIt is dusty."
UNREAD = "That sentence isn't one I recognize."


def is_futile(game, command):
    return game.state.frontier.futility.rules_out(command, game.state.now)


def test_a_thing_that_is_not_there_is_left_alone_in_that_place_until_a_reply_names_it(script):
    game = script().begin(YARD)
    game.send("take key", "You can't see any such thing.")
    assert [is_futile(game, one) for one in ("rub key", "rub lamp", "ask lamp about key")] == [True, False, False]
    game.send("north", look=SHED)
    assert not is_futile(game, "rub key")
    game.send("south", look=YARD)
    game.send("search hatch", "Behind the hinge you notice a key.")
    assert not is_futile(game, "take key")


@pytest.mark.parametrize(("third_reply", "futile"), [(UNREAD, True), ("It rocks to and fro for a while.", False)])
def test_a_pattern_that_the_parser_has_only_ever_rejected_is_given_up(script, third_reply, futile):
    game = script().begin(YARD)
    for thing, reply in (("lamp", UNREAD), ("hatch", UNREAD), ("yard", third_reply), ("wall", UNREAD)):
        game.send(f"swing on {thing}", reply)
    assert is_futile(game, "swing on gate") == futile


def test_a_direction_is_never_given_up(script):
    game = script().begin(YARD)
    game.send("north", UNREAD)
    game.send("haul", "What do you want to haul?")
    assert [is_futile(game, one) for one in ("north", "haul", "haul lamp")] == [False, True, False]


def test_the_light_is_put_out_only_once(script):
    game = script().begin(YARD)
    game.send("turn off lamp", "The lamp is now off.", look="It is pitch black.")
    assert is_futile(game.begin(YARD), "turn off lamp")


def test_mere_scenery_is_left_alone(script):
    game = script().begin(YARD)
    game.send("rub hatch", "That's not something you need to refer to in the course of this game.")
    assert is_futile(game, "open hatch")
