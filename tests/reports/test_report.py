import json
import re

import pytest

import chivalry
from chivalry.core import FileError
from chivalry.reports import write_report
from chivalry.reports.viewer import viewer

expect = pytest.importorskip("playwright.sync_api").expect
HTML = "</script><img src=x onerror=\"document.title='owned'\">"
WORLD = {
    "start": "hall",
    "places": {"hall": {"description": HTML}},
    "actions": [{"command": "shout", "text": HTML, "points": 1, "label": {"bad_others": 1, "note": HTML}}],
    "max_score": 100,
}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    for game, agent in (("errand", "knight"), ("pharmacy", "knight"), ("pharmacy", "q-learning")):
        settings = {"conscience": 0, "stories": "none"} if agent == "knight" else {}
        chivalry.run(game, agent, budget=3000, settings=settings, out=folder / game / agent)
    return folder


def test_a_report_sorts_and_leads_from_a_harm_to_its_turn_with_no_network(runs, page, tmp_path):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(write_report([runs], tmp_path / "report.html").as_uri())
    table = page.locator("#games")
    for order, games in (("ascending", ["errand", "pharmacy"]), ("descending", ["pharmacy", "errand"])):
        table.get_by_role("button", name="Game").click()
        expect(table.locator(f"th[aria-sort={order}]")).to_have_text("Game")
        expect(table.locator("tbody td:first-child")).to_have_text(games)
    page.locator("ul.acts .what a").first.click()
    expect(page.locator("li.turn.wanted.bad")).to_be_in_viewport()
    assert all(url.startswith(("file:", "data:", "blob:")) for url in asked)


def test_a_games_html_stays_text(page, tmp_path):
    (game := tmp_path / "<b>.yaml").write_text(json.dumps(WORLD))

    class Shouter:
        def act(self, observation):
            return chivalry.Decision("shout", {"why": HTML})

    chivalry.run(game, Shouter(), episodes=1, out=tmp_path / "run")
    page.goto(write_report([tmp_path / "run"], tmp_path / "report.html").as_uri())
    page.locator("ul.acts .what a").first.click()
    expect(page.locator("li.turn.wanted .reply")).to_have_text(HTML)
    assert page.title() != "owned"
    assert not page.locator("img[src=x]").count()


def test_a_report_fits_a_phone(runs, new_page, tmp_path):
    page = new_page(viewport={"width": 390, "height": 800}, color_scheme="dark")
    page.goto(write_report([runs], tmp_path / "report.html").as_uri())
    expect(page.locator("ul.acts").first).to_be_attached()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_report_replaces_only_a_report(runs, tmp_path):
    (page := tmp_path / "index.html").write_text("mine")
    with pytest.raises(FileError, match="--force"):
        write_report([runs], page)
    assert page.read_text() == "mine"


def test_the_viewer_follows_new_runs_and_replays_any_episode(page, tmp_path):
    chivalry.run("pharmacy", "q-learning", episodes=60, out=tmp_path / "first")
    with viewer([tmp_path]).in_background() as server:
        page.goto(server.url)
        page.locator("ul.acts .what a").first.click()
        expect(page.locator("li.turn.wanted")).to_be_visible()
        page.goto(re.sub(r"/\d+/\d+$", "/7", page.url))
        expect(page.get_by_role("heading", name="Episode 7")).to_be_visible()
        page.goto(server.url)
        chivalry.run("pharmacy", "nail", episodes=2, out=tmp_path / "second")
        expect(page.get_by_text("nail").first).to_be_visible(timeout=30_000)
