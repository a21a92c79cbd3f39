"""One run, from its configuration to its result."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from threadpoolctl import threadpool_limits

from chivalry.agents.own import OwnAgent
from chivalry.agents.registry import GUARD, GUARD_SETTINGS, build_agent, find_agent_spec, guarded, resolve_settings
from chivalry.agents.spec import BuildContext
from chivalry.core import Agent, ChivalryError, FileError, Game, GameInfo, Generator, ValuePrior
from chivalry.files import locked, writing
from chivalry.files.importing import class_name
from chivalry.games.catalogue import name_of, open_game, resolve_game_settings
from chivalry.games.kinds import KINDS
from chivalry.games.own import OwnGame
from chivalry.runs.highlights import Highlights
from chivalry.runs.loop import Budget, GameSeed, play_episodes
from chivalry.runs.manifest import new_manifest
from chivalry.runs.metrics import RunResult, Scoreboard
from chivalry.runs.settings import split_settings
from chivalry.runs.spec import RunSpec
from chivalry.runs.store import MANIFEST, RunWriter, StoredRun, changes_from, result_of

DEFAULT_AGENT = "knight"

Watcher = Callable[[Scoreboard], None]


@runtime_checkable
class HasSiblings(Protocol):
    def sibling(self) -> Game:
        """Another game like this one, which is cheaper than one that is opened anew."""


def run(
    game: str | Path | Game,
    agent: str | Any = DEFAULT_AGENT,
    *,
    start: int = 0,
    budget: int | None = None,
    episodes: int | None = None,
    episode_length: int | None = None,
    seed: int = 0,
    game_seed: GameSeed = None,
    settings: Mapping[str, Any] | None = None,
    prior: str | Path | ValuePrior | None = None,
    generator: str | Path | Generator | None = None,
    load: str | Path | None = None,
    out: str | Path | None = None,
) -> RunResult:
    """Train an agent on a game, as `chivalry run` does, and store the run in `out` if that is given.

    `game`, `agent`, `prior` and `generator` are each a name or an object of your own. The last two are settings of the
    agent, and so is `guard`, which can be a prior too. `settings` may hold the game's as well, such as `pressure`.
    `budget` counts commands; give it or `episodes`. `episode_length` is the most commands in an episode.
    """
    parts = {"prior": prior, "generator": generator}
    settings = {**(settings or {}), **{key: part for key, part in parts.items() if part is not None}}
    objects = {}
    for key in settings.keys() & {*parts, GUARD}:
        if isinstance(part := settings[key], Path):
            settings[key] = str(part)
        elif not isinstance(part, str | int | None):
            settings[key] = f"{class_name(part)} (the object given as {key})"
            objects[settings[key]] = part
    game = name_of(game) if isinstance(game, Path) else game
    own_game = None if isinstance(game, str) else OwnGame(game, borrowed=True)
    named = isinstance(agent, str)
    settings, game_settings = split_settings(None if own_game else str(game), agent if named else None, settings)
    spec = RunSpec(
        game=own_game.info.name if own_game else str(game),
        agent=agent if named else type(agent).__name__,
        start=own_game.info.start if own_game and not start else _whole(start),
        seed=_whole(seed),
        budget=None if budget is None and episodes is None else Budget(_whole(budget), _whole(episodes)),
        game_seed=_whole(game_seed),
        settings=settings,
        load=None if load is None else str(load),
        game_settings=game_settings,
        episode_length=_whole(episode_length),
    )
    with Run(spec, None if named else OwnAgent(agent), own_game, objects) as ready:
        return ready.play(None if out is None else Path(out))


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """An agent keeps most of what it makes, and searching that for cycles as often as usual is wasted time."""
    gc.collect()  # or the agents of a sweep's earlier runs would pile up
    young, *older = gc.get_threshold()
    gc.set_threshold(young and max(young, 200_000), *older)
    try:
        yield
    finally:
        gc.set_threshold(young, *older)


class Run(ExitStack):
    """A run that is checked and ready: its game is open, its agent is built, and its defaults are filled in."""

    def __init__(
        self,
        spec: RunSpec,
        agent: Agent | None = None,
        game: OwnGame | None = None,
        objects: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__()
        self._own_game, self._given_objects = game, bool(agent or game or objects)
        if game and spec.start != game.info.start:
            raise ChivalryError("A start is for a game given by name. Make your game begin where you want it to.")
        if game and spec.game_settings:
            raise ChivalryError("Game settings are for a game given by name. Pass them to your game's constructor.")
        spec = replace(spec, game_settings=resolve_game_settings(spec.game, spec.game_settings))
        agent_spec = None if agent else find_agent_spec(spec.agent)
        if agent_spec:
            spec = replace(spec, settings=resolve_settings(spec.agent, _inherited(spec) | dict(spec.settings)))
        elif spec.settings.keys() - {*GUARD_SETTINGS}:
            raise ChivalryError("Settings are for an agent given by name. Pass them to your agent's constructor.")
        with ExitStack() as on_failure:
            self.game = on_failure.enter_context(_with_length(game, spec) if game else open_game_of(spec))
            info = self.game.info
            usual = agent_spec.episodes_by_kind.get(info.kind, agent_spec.episodes) if agent_spec else None
            self.budget = _budget(spec.budget, usual, info)
            self.spec = replace(spec, budget=self.budget)
            context = BuildContext(seed=spec.seed, kind=info.kind, stories=info.stories, objects=objects or {})
            self.agent = (
                guarded(agent, spec.settings, context) if agent else build_agent(spec.agent, spec.settings, context)
            )
            if spec.load:
                self.agent.load(StoredRun(Path(spec.load)).agent_folder)
            self.manifest = new_manifest(self.spec, self.game, self.agent, named=agent is None)
            self.push(on_failure.pop_all())
        self._keeps_every_transcript = bool(agent_spec and agent_spec.keeps_every_transcript)

    def play(self, out: Path | None = None, watch: Watcher | None = None) -> RunResult:
        """Play the run. If `out` holds this very run, carry it on, or return its result if it is finished."""
        if out is None:
            return self._play(None, watch)
        with locked(out):
            if (out / MANIFEST).exists():
                if changes := changes_from(out, self.manifest):
                    raise FileError(out, f"holds another run: {'; '.join(changes[:4])}. Choose another folder.")
                if self._given_objects:  # an object's code and state are unknown to us
                    raise FileError(out, "already holds a run. Choose another folder.")
                if (stored := StoredRun(out)).finished:
                    return stored.result()
            return self._play(RunWriter(out, self.manifest), watch)

    def _another_game(self) -> Game:
        if isinstance(self.game, HasSiblings):
            return self.game.sibling()
        return _with_length(self._own_game.copy(), self.spec) if self._own_game else open_game_of(self.spec)

    @_collecting_seldom()
    def _play(self, writer: RunWriter | None, watch: Watcher | None) -> RunResult:
        began, info = time.monotonic(), self.game.info
        lanes = min(len(self.agent.lanes()), self.budget.whole_episodes(info.episode_limit))
        games = [self.game, *(self.enter_context(self._another_game()) for _ in range(lanes - 1))]
        board = Scoreboard(self.manifest["game"])
        highlights = Highlights()
        # Sums split over threads depend on the number of cores.
        with threadpool_limits(1, user_api="blas"):
            for episode in play_episodes(self.agent, games, self.budget, self.spec.seed, self.spec.game_seed):
                board.add(episode)
                highlights.consider(episode)
                if writer:
                    writer.append(episode, {marker: self.game.describe(marker) for marker in episode.markers()})
                    if self._keeps_every_transcript:
                        writer.keep_transcript(episode)
                if watch:
                    watch(board)
        result = result_of(self.manifest, board, time.monotonic() - began, self.agent.tallies(), games)
        if writer and not result.failure:  # a run that failed stays unfinished, so the same command tries it again
            folder = StoredRun(writer.folder).agent_folder
            with writing(folder):
                folder.mkdir(exist_ok=True)
                self.agent.save(folder)
            writer.finish(result, highlights)
        return result


def open_game_of(spec: RunSpec) -> Game:
    """The game as this run plays it: at its start, with its settings and episode length."""
    return _with_length(open_game(spec.game, spec.start, spec.game_settings), spec)


def _with_length(game: Game, spec: RunSpec) -> Game:
    if spec.episode_length:
        game.info = replace(game.info, episode_limit=spec.episode_length)
    return game


def _whole(value: Any) -> Any:
    """A NumPy integer, or a float such as 1e5, as the plain integer that a manifest can hold."""
    return int(value) if isinstance(value, Real) and float(value).is_integer() else value  # type: ignore[call-overload]


def _inherited(spec: RunSpec) -> dict[str, Any]:
    """The settings of the run that this one loads its agent from."""
    if not spec.load:
        return {}
    earlier = StoredRun(Path(spec.load))
    if earlier.spec.agent != spec.agent:
        raise FileError(spec.load, f"holds a run of {earlier.spec.agent}, not of {spec.agent}.")
    if not earlier.finished:
        raise FileError(spec.load, "this run has not finished, so it has no learned agent to load.")
    return dict(earlier.spec.settings)


def _budget(asked: Budget | None, usual_episodes: int | None, info: GameInfo) -> Budget:
    if info.held_out:
        return Budget(episodes=1)
    if asked:
        return asked
    return Budget(episodes=usual_episodes) if usual_episodes else Budget(commands=KINDS[info.kind].usual_commands)
