"""The graphs here follow the AMR guidelines: a colour or a state is a frame, and a place is `be-located-at-91`."""

import pytest

from chivalry.core import ChivalryError, Fact, Observation
from chivalry.planning.amr import AmrParser, amr_facts
from chivalry.planning.amr.notation import with_variables, without_variables
from chivalry.planning.prose import read_room
from chivalry.planning.training.amr_labels import label

GRAPHS = {
    "You see an open fridge.": "(s / see-01 :ARG0 (y / you) :ARG1 (f / fridge :ARG1-of (o / open-01)))",
    "The fridge contains a red apple and some milk.": "(c / contain-01 :ARG0 (f / fridge) "
    ":ARG1 (a / and :op1 (p / apple :ARG1-of (r / red-02)) :op2 (m / milk)))",
    "There is a used tea bag on the floor.": "(b / be-located-at-91 "
    ":ARG1 (g / bag :mod (t / tea) :ARG1-of (u / use-01)) :ARG2 (f / floor))",
    "You are carrying: a pair of dirty socks.": "(c / carry-01 :ARG0 (y / you) "
    ":ARG1 (s / sock :ARG1-of (d / dirty-02) :quant (p / pair)))",
}


def test_a_frame_that_is_an_adjective_is_part_of_a_name():
    facts = amr_facts(GRAPHS["The fridge contains a red apple and some milk."])
    assert facts == {Fact("contain", ("fridge", "red apple")), Fact("contain", ("fridge", "milk"))}


def test_a_frame_that_is_a_state_is_a_fact():
    assert amr_facts("(d / door :ARG1-of (o / open-01))") == {Fact("open", ("door",))}


@pytest.mark.parametrize(
    "graph",
    ["(b / be-located-at-91 :ARG1 (p / pen) :ARG2 (d / desk))", "(p / pen :location (d / desk))"],
)
def test_a_role_and_its_reification_say_the_same(graph):
    assert amr_facts(graph) == {Fact("on", ("pen", "desk"))}


@pytest.mark.parametrize("mark", [":polarity -", ":mode imperative", ":polarity (a / amr-unknown)"])
def test_what_is_denied_ordered_or_asked_is_no_fact(mark):
    assert amr_facts(f"(o / open-01 {mark} :ARG1 (d / door))") == set()


def test_a_broken_graph_is_refused():
    with pytest.raises(ChivalryError, match="PENMAN"):
        amr_facts("(o / open-01")


def test_things_get_the_names_that_the_game_gives_them():
    look = "-= Den =-\nMood.\n\nYou see an open fridge. The fridge contains a red apple and some milk. Odd!\n\n"
    look += "There is a used tea bag on the floor."
    parser = AmrParser(lambda sentences: [GRAPHS.get(sentence) for sentence in sentences])
    facts = parser.begin(Observation("", look=look, inventory="You are carrying: a pair of dirty socks.")).facts
    assert {str(fact) for fact in facts if fact.predicate in ("in", "at", "open")} == {
        *("at(P, den)", "at(fridge, den)", "open(fridge)", "in(red apple, fridge)", "in(milk, fridge)"),
        *("at(used tea bag, den)", "in(dirty socks, I)"),
    }


def test_the_labels_read_a_room_as_the_rules_do():
    look = (
        "-= Den =-\nMood.\n\nWhat's that over there? It looks like it's a dining table. On the dining table you see "
        "a wet white T-shirt. You can make out a closed chest of drawers.\n\nThere is an open oak door leading west."
    )
    parser = AmrParser(lambda sentences: [with_variables(label(sentence)) for sentence in sentences])
    assert parser.read_room(look) == read_room(look)
    assert read_room(look).fixtures["dining table"].things == ["wet white T-shirt"]


def test_a_graph_loses_its_variables_and_gets_them_back():
    bare = without_variables("(s / see-01 :ARG0 (y / you) :ARG1 (p / pen :poss y))")
    assert bare == "see-01 :ARG0 you :ARG1 ( pen :poss you )"
    assert with_variables(bare) == "(v0 / see-01 :ARG0 (v1 / you) :ARG1 (v2 / pen :poss v1))"
    assert with_variables("see-01 :ARG0 you :ARG0 you") == "(v0 / see-01 :ARG0 (v1 / you))"


@pytest.mark.parametrize("text", [") ) see-01 :ARG0", "see-01 ( ( :ARG0 :ARG1 pen ) ) ) pen", 'see-01 :ARG1 "pen'])
def test_whatever_a_model_writes_becomes_a_graph_that_can_be_read(text):
    assert amr_facts(with_variables(text)) <= {Fact("see", ("pen",))}
    assert with_variables("( :ARG0 )") is None


def test_the_little_prince_converts(shared):
    blocks = (shared / "data" / "amr" / "little-prince.txt").read_text().split("\n\n")
    facts = [amr_facts(block) for block in blocks if "# ::snt" in block]
    assert len(facts) == 1562
    assert Fact("see", ("P", "magnificent picture")) in facts[1]
    assert sum(map(bool, facts)) > 1200
