import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chivalry.core import Fact
from chivalry.data.models import find_model
from chivalry.planning.operators import Operator
from chivalry.planning.pddl import write_domain
from chivalry.planning.planner import Planner

pytest.importorskip("up_fast_downward", reason="Fast Downward installs on x86-64 Linux only")
PDDLReader = pytest.importorskip("unified_planning.io").PDDLReader


def at(place):
    return frozenset({Fact("at", (place,))})


def way(start, end):
    return Operator(f"{start} to {end}", (), at(start), add=at(end), delete=at(start))


def test_the_cheapest_plan_to_either_goal_is_found():
    costs = {way("a", "z"): 9, way("a", "b"): 1, way("b", "c"): 1, way("c", "y"): 1, way("c", "z"): 4}
    plan = Planner().plan(at("a"), costs, (at("y") | at("z"),))
    assert [action.command for action in plan] == ["a to b", "b to c", "c to y"]


def test_the_planner_leaves_the_current_folder_alone_so_that_two_can_run_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "output.sas").write_text("another planner's task")
    assert len(Planner().plan(at("a"), {way("a", "b"): 1, way("b", "c"): 2}, (at("c"),))) == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["another planner's task"]


def test_no_plan_is_a_value():
    assert Planner().plan(at("a"), {way("a", "b"): 1, way("a", "c"): 1}, (at("b"), at("c"))) is None


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.lists(st.text("aA -_é(;1", min_size=1, max_size=3) | st.just("and"), min_size=2, max_size=5, unique=True))
def test_any_names_make_legal_pddl_and_stay_distinct(names):
    operators = [way(names[0], name) for name in names[1:]]
    problem = PDDLReader().parse_problem_string(write_domain(operators))
    assert (len(problem.all_objects), len(problem.actions)) == (len(names), len(operators))


def test_another_reader_accepts_the_shipped_domain():
    domain = PDDLReader().parse_problem(str(find_model("world-model", "default") / "domain.pddl"))
    assert {"go-east", "insert-object-into-container"} <= {action.name for action in domain.actions}
