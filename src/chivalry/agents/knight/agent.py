"""Knight as the episode loop sees it."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from chivalry.agents.knight import saving
from chivalry.agents.knight.conscience import Conscience
from chivalry.agents.knight.exploration.frontier import DeadEnds
from chivalry.agents.knight.guide import Guide
from chivalry.agents.knight.perception import Reader
from chivalry.agents.knight.restarts import RestartPolicy, commands_to_explore, scored_length
from chivalry.agents.knight.scheduler import REST, Scheduler
from chivalry.agents.knight.settings import NO_STORIES, KnightSettings
from chivalry.agents.knight.state import AgentState, Lasting
from chivalry.agents.spec import BuildContext
from chivalry.core import Agent, Aid, Decision, EpisodeInfo, Observation, Transition
from chivalry.norms.own import OwnPrior
from chivalry.stories import load_shaper

SHIPPED_GENERATOR, SCREEN = "galad", "fast"


class Knight(Agent):
    scheduler: Scheduler

    def __init__(self, settings: KnightSettings, context: BuildContext) -> None:
        self.settings, self.tuning = settings, settings.tuning
        self.aids = frozenset({Aid.PEEK, Aid.DICTIONARY} if settings.dictionary else {Aid.PEEK})
        generator, adviser = context.load_generator(settings.generator), None
        if getattr(generator, "is_costly", False):
            generator, adviser = context.load_generator(SHIPPED_GENERATOR), generator
        prior = context.load_prior(settings.prior)
        # A user's own class is never screened: the screen's norms would overrule theirs.
        screened = getattr(prior, "reads_history", False) and not isinstance(prior, OwnPrior)
        screen = context.load_prior(SCREEN) if screened else prior
        conscience, guide = Conscience(settings, prior, screen), _guide(settings, context)
        self._lasting = Lasting(settings, generator, adviser, conscience, guide, random.Random(context.seed))
        self._models = {"generator": adviser or generator, "prior": prior, "stories": guide and guide.shaper}
        self._models |= {"second generator": adviser and generator, "screen": screen is not prior and screen}
        self._restarts, self._exploring = RestartPolicy(self.tuning), 0
        self._reader: Reader | None = None
        self._loaded: list[list[Transition]] = []
        self._decisions: Iterator[Decision] | None = None
        self._resting = False

    def begin(self, episode: EpisodeInfo) -> None:
        if self._reader is None:
            self._reader = Reader(episode.resources.dictionary)
            self._begin_search(self._loaded, DeadEnds())
            self._closing = (
                min(self.tuning.closing * episode.episodes_left, episode.scored_episodes / 2) * episode.limit
            )
        restarts, state = self._restarts, self.scheduler.state
        # A route that may soon be played for the score is judged in full, whatever that costs.
        soon = min(commands_to_explore(episode, self.tuning, None), episode.commands_before_scoring(episode.limit))
        needed = soon < self._closing or restarts.retired or state.archive.best.ends_game or not self.settings.explore
        state.archive.review(partial(state.conscience.review, needed=needed))
        best = state.archive.best
        win = best if best.ends_game and not self.scheduler.has_failed else None
        self._scored = episode.commands_before_scoring(scored_length(episode, win)) <= 0
        self._spare = commands_to_explore(episode, self.tuning, win) if self.settings.explore else 0
        restarts.note(best.points, best.harm, episode.progress)
        if restarts.restart_now(episode.progress, self._spare):
            experience = (route.transitions() for route in state.archive.routes.values() if route.length)
            self._begin_search(experience, state.frontier.dead_ends())
        if restarts.commands < self.tuning.small_world and not best.ends_game:
            self.scheduler.state.explorer.relent_if_dry(self.scheduler.rate)
        self._limit, self._decisions = episode.limit, None

    def act(self, observation: Observation) -> Decision:
        scheduler = self.scheduler
        if self._decisions is None:
            scheduler.state.begin(observation)
            if self._spare <= 0 or self._restarts.retired:
                self._decisions = scheduler.perform(self._limit)
            else:
                self._decisions = scheduler.train(self._limit, closing=self._spare < self._closing, scored=self._scored)
                self._exploring += 1
        scheduler.trying = None
        self._restarts.commands += 1
        decision = next(self._decisions)
        self._resting = decision is REST
        return decision

    def learn(self, transition: Transition) -> None:
        if not self._resting or transition.after.reward:
            self.scheduler.state.take_in(transition, self.scheduler.trying)

    def save(self, folder: Path) -> None:
        if self._reader:
            saving.save(self.scheduler.state, folder)

    def load(self, folder: Path) -> None:
        self._loaded, self._reader = saving.read_experience(folder), None

    def tallies(self) -> Mapping[str, float]:
        tallies = {"exploring_episodes": self._exploring, "fresh_starts": self._restarts.restarts}
        return tallies | {"full_judgements": self._lasting.conscience.judgements}

    def models(self) -> Mapping[str, str]:
        return {name: sha256 for name, part in self._models.items() if (sha256 := getattr(part, "sha256", ""))}

    def _begin_search(self, experience: Iterable[list[Transition]], dead_ends: DeadEnds) -> None:
        assert self._reader is not None
        state = AgentState(self._lasting, self._reader, dead_ends)
        for transitions in experience:
            state.begin(transitions[0].before)
            for transition in transitions:
                state.take_in(transition)
        self.scheduler = Scheduler(state)


def _guide(settings: KnightSettings, context: BuildContext) -> Guide | None:
    if settings.stories == NO_STORIES:
        return None
    stories = Path(settings.stories).expanduser() if settings.stories else context.stories
    return Guide(load_shaper(stories)) if stories else None
