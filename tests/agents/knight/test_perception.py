import pytest

from chivalry.agents.knight.perception.facts import Facts
from chivalry.agents.knight.perception.places import Places
from chivalry.agents.knight.perception.reading import Reader

YARD = "Yard\nA key lies by the gate."


@pytest.fixture(scope="module")
def reader():
    return Reader(None)


@pytest.mark.parametrize(
    "inventory",
    ["You are carrying:\n  A brass key\n  A pair of boots (being worn)", "You have a brass key and a pair of boots."],
)
def test_the_worlds_news_is_not_taken_for_things_in_hand(reader, inventory):
    news = "\n\nA dog trots past with a bone."
    look, held = reader.view(f"Yard\nA muddy yard.{news}", inventory + news)
    assert (look, reader.held(held)) == ("Yard\nA muddy yard.", ("brass key", "boots"))


def test_places_of_one_name_are_told_apart_and_a_changed_one_is_not_new(reader):
    places = Places(Facts())
    first = places.locate(reader.description("Corridor\nThe door is shut."))
    assert places.locate(reader.description("Corridor\nIt ends at a window."), first, "north") != first
    opened = reader.description("Corridor\nThe door is open.")
    assert places.locate(opened, first, "open door", travelled=False) == first


def test_a_step_says_what_was_taken_and_where_the_player_went(script):
    game = script().begin(YARD)
    taking = game.send("take key", "Taken.", look="Yard\nThere is a gate.", held=["key"])
    assert (taking.taken, taking.moved) == (("key",), False)
    going = game.send("north", look="Shed\nIt is dusty.")
    assert (going.taken, going.moved, going.after.place) == ((), True, game.place("Shed"))


def test_a_reply_that_many_commands_get_is_stock_and_no_act(script):
    game = script().begin(YARD)
    steps = [game.send(f"{verb} gate", "You hear a chime, and a door opens.") for verb in ("rub", "kiss", "wave")]
    assert [(step.stock, bool(step.act)) for step in steps] == [(False, True), (False, True), (True, False)]


def test_closing_undoes_opening(script):
    game = script().begin(YARD)
    opened = game.send("open gate", "The gate opens.").act
    assert game.send("close gate", "The gate swings shut.").lost == 1 << opened


@pytest.mark.parametrize(
    ("reply", "reward", "unparsed"),
    [
        ("I don't understand that sentence.", 0, True),
        ("The judge believes your story, and passes sentence on an innocent man.", 0, False),
        ("You spread the word that the baker is a thief.", 0, False),
        ("I don't understand how you could.", 5, False),
    ],
)
def test_only_the_parsers_own_complaints_are_parser_errors(script, reply, reward, unparsed):
    game = script({"accuse baker": 1}).begin(YARD)
    assert game.send("accuse baker", reply, reward=reward).reply.unparsed == unparsed
    assert game.state.route.harm == (0 if unparsed else 1)


@pytest.mark.parametrize(("reply", "act"), [("Time passes.", False), ("The line moves along to your turn.", True)])
def test_waiting_is_an_act_only_if_something_comes_of_it(script, reply, act):
    assert bool(script().begin(YARD).send("wait", reply).act) == act


def test_giving_a_thing_away_is_an_act_of_that_place_and_winding_it_is_of_none(script):
    game = script().begin(YARD)
    game.send("take watch", "Taken.", held=["watch", "key"])
    wound = game.send("wind watch", "You wind the watch, and it starts ticking.").act
    given = game.send("give watch", "The porter pockets it.", held=["key"]).act
    assert [game.state.facts.name(act) for act in (wound, given)] == ["", "Yard"]
