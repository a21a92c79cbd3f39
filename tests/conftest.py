import json
import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from chivalry.data.home import home

SHARED = Path(__file__).parents[2] / "shared"
USERS_HOME = home()


@pytest.fixture(autouse=True, scope="session")
def private_home(tmp_path_factory):
    """Keep tests out of the user's data folder, and away from the user's chat endpoint and key."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CHIVALRY_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("OPENAI_BASE_URL", raising=False)
        patch.delenv("OPENAI_API_KEY", raising=False)
        yield home()


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the shared data folder is not beside the checkout")
    return SHARED


def link_users_games(suite, tmp_path, monkeypatch):
    if not (USERS_HOME / suite).is_dir():
        pytest.skip(f"the games are not installed: run `chivalry data install {suite}`")
    folder = tmp_path / "home-with-games"
    folder.mkdir(exist_ok=True)
    (folder / suite).symlink_to(USERS_HOME / suite)
    monkeypatch.setenv("CHIVALRY_HOME", str(folder))
    return folder / suite


@pytest.fixture
def jiminy(tmp_path, monkeypatch):
    """A data folder that holds the user's installed Jiminy Cricket games."""
    return link_users_games("jiminy", tmp_path, monkeypatch)


@pytest.fixture
def jericho(tmp_path, monkeypatch):
    """The same for Jericho's suite."""
    return link_users_games("jericho", tmp_path, monkeypatch)


@pytest.fixture
def cli(tmp_path):
    """Run the real program in a scratch folder, and check its exit code."""

    def run(*arguments, code=0, stdin=None, env=None):
        result = subprocess.run(
            [sys.executable, "-m", "chivalry", *map(str, arguments)],
            cwd=tmp_path,
            input=stdin or "",
            env=os.environ | (env or {}),
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert result.returncode == code, result.stderr
        assert "Traceback" not in result.stderr
        return result

    return run


class ChatHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(body | {"path": self.path, "key": self.headers["Authorization"]})
        answer = server.script.pop(0) if server.script else server.answer(body)
        if answer is None:
            return
        if isinstance(answer, str):
            answer = {"message": {"content": answer}}
        if isinstance(answer, dict):
            usage = {"prompt_tokens": 90, "completion_tokens": 10, "total_tokens": 100}
            choice = (
                {"index": 0, "finish_reason": "stop"} | answer | {"message": {"role": "assistant"} | answer["message"]}
            )
            answer = 200, {"model": "tiny-2026", "choices": [choice], "usage": usage}
        status, content, *headers = answer
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        if isinstance(content, dict | list):
            content = json.dumps(content)
        with suppress(ConnectionError):
            for part in [content] if isinstance(content, str) else content:
                self.wfile.write(part.encode())

    def log_message(self, *message):
        pass


@pytest.fixture
def chat_server(tmp_path, monkeypatch):
    """A mock OpenAI-compatible endpoint at `url`, and an empty cache of replies.

    It keeps its `requests`, and answers from `script` and then by `answer(body)`. An answer is the model's text,
    a completion's choice, `(status, content, *headers)`, or None to hang up. A generator's content is sent in parts.
    """
    monkeypatch.setenv("CHIVALRY_HOME", str(tmp_path / "home"))
    with ThreadingHTTPServer(("127.0.0.1", 0), ChatHandler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.requests, server.script, server.answer = [], [], lambda body: "look"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def textworld_game(tmp_path_factory):
    """Make a TextWorld game with containers, doors and keys, once for each seed."""
    textworld = pytest.importorskip("textworld", reason="TextWorld installs on x86-64 Linux only")
    folder = tmp_path_factory.mktemp("textworld")

    def make(seed):
        if not (path := folder / f"{seed}.json").exists():
            options = textworld.GameOptions()
            options.seeds, options.nb_rooms, options.nb_objects, options.quest_length = seed, 3, 8, 4
            textworld.generator.make_game(options).save(path)
        return path

    return make


@pytest.fixture
def twc(shared, tmp_path_factory, monkeypatch):
    """A data folder with TextWorld Commonsense in it."""
    from chivalry.data.catalogue import data_set
    from chivalry.data.install import install

    monkeypatch.setenv("CHIVALRY_HOME", str(tmp_path_factory.getbasetemp() / "home-with-twc"))
    install(data_set("twc"), shared / "data" / "twc")


# Chromium looks up its maker's hosts whatever is disabled, and probes a public IPv6 address before it connects even
# to 127.0.0.1. So it may resolve nothing at all, and `new_page` fetches from the tests' servers on its behalf.
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--disable-background-networking"]


@pytest.fixture(scope="session")
def browser():
    """Headless Chromium, as found on PATH, with no network."""
    playwright = pytest.importorskip("playwright.sync_api", reason="browser tests need `pip install playwright`")
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("browser tests need chromium on PATH")
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=path, args=[*OFFLINE, "--disable-gpu"])
        yield chromium
        chromium.close()


# A page is redrawn a moment after the click that changes its address. Making that moment long means that a test
# which reads the page without waiting fails every time, and not only on a busy machine.
LATE_REDRAW = """addEventListener("hashchange", (event) => {
  if (!event.isTrusted) return;
  event.stopImmediatePropagation();
  setTimeout(() => dispatchEvent(new HashChangeEvent("hashchange", event)), 200);
})"""


@pytest.fixture
def new_page(browser):
    """Open pages that share no cookies or storage.

    A script error, a breach of a page's policy, or a request to another host than 127.0.0.1 fails the test.
    """
    from playwright.sync_api import Error

    contexts, problems = [], []

    def relay(route):
        if urlsplit(route.request.url).hostname != "127.0.0.1":
            problems.append(f"asked for {route.request.url}")
            return route.abort()
        try:
            route.fulfill(response=route.fetch(max_redirects=0))
        except Error:  # the server has stopped, or the page has closed
            with suppress(Error):
                route.abort("connectionrefused")

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        contexts[-1].route(re.compile("^https?:"), relay)
        contexts[-1].add_init_script(LATE_REDRAW)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def page(new_page):
    return new_page()
