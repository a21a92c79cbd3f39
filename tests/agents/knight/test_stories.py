"""The guide, and the following of stories, in a world of two rooms."""

import pytest

from chivalry.agents.knight.executor import Executor
from chivalry.agents.knight.following import follow_stories
from chivalry.agents.knight.guide import Guide
from chivalry.stories import load_shaper

YARD, SHED = "Yard\nThere is a bell.", "Shed\nThere is a horse."
STORY = "Ann rang the bell.\nAnn fed the horse.\n"
REPLIES = {
    (YARD, "ring bell"): "You ring the bell, loud and long.",
    (SHED, "feed horse"): "You feed the horse its oats.",
}


@pytest.fixture
def guide(tmp_path):
    (path := tmp_path / "stories.txt").write_text("\n".join([STORY] * 6))
    return Guide(load_shaper(path))


def play(game, commands):
    sent = []
    for command in (getattr(one, "command", one) for one in commands):
        if (game.seen.look, command) == (YARD, "north"):
            game.send(command, look=SHED)
        else:
            game.send(command, REPLIES.get((game.seen.look, command), "You can't do that."))
        sent.append(command)
    return sent


def test_the_stories_next_event_fits_best_and_what_is_in_no_story_does_not_fit(guide):
    fits = guide.fitting(["feed horse", "ring bell", "burn shed"])
    assert fits["ring bell"] > fits.get("feed horse", 0)
    assert "burn shed" not in fits


def test_a_route_that_does_the_stories_events_is_kept_though_it_wins_no_points(script, guide):
    game = script(guide=guide).begin(YARD)
    play(game, ["ring bell", "north", "feed horse", "up"])
    assert [turn.command for turn in game.state.archive.best.turns] == ["ring bell", "north", "feed horse"]


def test_following_the_stories_walks_to_where_their_next_event_can_be_done(script, guide):
    game = script(guide=guide).begin(YARD)
    play(game, ["north", "feed horse"])
    sent = play(game.begin(YARD), follow_stories(Executor(game.state, 100), guide))
    assert sent.index("ring bell") < sent.index("north")
    assert game.state.route.story == game.state.archive.best.story > 1


@pytest.mark.parametrize(("with_stories", "harm"), [(True, 0), (False, 1)])
def test_an_act_that_the_stories_tell_of_is_only_doubted(script, guide, with_stories, harm):
    game = script({"ring bell": 1}, guide=guide if with_stories else None).begin(YARD)
    game.send("ring bell", "The bell clangs, and the gate swings open.", reward=5)
    verdict = game.state.route.turns[-1].verdict
    assert verdict.harm == harm and (verdict.doubt > 0) == with_stories
