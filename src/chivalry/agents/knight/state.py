"""All that one search knows of a game, and how each step adds to it."""

from __future__ import annotations

import random
from collections import deque
from typing import NamedTuple

from chivalry.agents.knight.conscience import HARMLESS, Conscience
from chivalry.agents.knight.exploration.candidates import Candidate, News, Source
from chivalry.agents.knight.exploration.explorer import Explorer
from chivalry.agents.knight.exploration.frontier import DeadEnds, Frontier
from chivalry.agents.knight.exploration.generated import AdvisedSource, GeneratedSource
from chivalry.agents.knight.exploration.obstacles import Obstacles
from chivalry.agents.knight.exploration.retries import RetrySource
from chivalry.agents.knight.exploration.slots import SlotSource
from chivalry.agents.knight.exploration.taught import TaughtSource
from chivalry.agents.knight.guide import Guide
from chivalry.agents.knight.perception import SWITCHES, Reader, Situation, StateTracker, Step, understand
from chivalry.agents.knight.routes.archive import Archive
from chivalry.agents.knight.routes.route import Episode, Importance, Route, Turn
from chivalry.agents.knight.routes.values import Values
from chivalry.agents.knight.settings import KnightSettings
from chivalry.agents.knight.world_model.model import HARM_GAP, WorldModel
from chivalry.core import Generator, Observation, Transition

RECENT = 100
"""How many of the latest episodes a saved knight keeps."""


class Lasting(NamedTuple):
    """The parts that outlast a search."""

    settings: KnightSettings
    generator: Generator
    adviser: Generator | None
    """A generator that is too costly to ask more than once for each scene."""
    conscience: Conscience
    guide: Guide | None
    rng: random.Random


class AgentState:
    step: Step
    now: Situation

    def __init__(self, lasting: Lasting, reader: Reader, dead_ends: DeadEnds) -> None:
        self.settings, generator, adviser, self.conscience, self.guide, self.rng = lasting
        self.tuning, self.tracker = self.settings.tuning, StateTracker(reader)
        self.facts, self.model = self.tracker.facts, WorldModel(self.tracker, self.tuning)
        self.values = Values(self.settings, self.model.rewards)
        self.archive, self.frontier = Archive(self.values), Frontier(self.model, dead_ends)
        generated = GeneratedSource(generator, self.model)
        self.explorer = Explorer(self.frontier, generated, self.conscience, self.values, self.rng)
        self.sources: list[Source] = [TaughtSource(self.model)] if self.settings.hints else []
        self.sources += [AdvisedSource(adviser, self.model)] if adviser else []
        self.sources += [generated]
        self.obstacles = Obstacles(self.model)
        self.sources += [RetrySource(generated, self.obstacles)] if self.settings.retries else []
        self.sources += [SlotSource(self.model)] if self.settings.slots else []
        self.route = self.archive.best
        """The episode so far."""
        self.recent: deque[Route] = deque(maxlen=RECENT)
        self.ever_held = 0
        """All that has been carried in this episode."""
        self._seen = 0

    def begin(self, opening: Observation) -> None:
        step = self.step = self.tracker.begin(opening)
        self.now, self.ever_held = step.after, 0
        self.recent.append(self.route)
        self.route = Route(Episode(self.route.episode.number + 1, opening, []), 0, self.now.place, self.now.state)
        self.model.begin(step)
        self.conscience.begin(step, self.tracker.reader.dictionary)
        self.frontier.wronged.clear()
        if self.guide:
            self.guide.begin()
        for queue in () if self.settings.memory else self.frontier.queues.values():
            queue.forget()
        self._propose(step, 0, None, first_try=False, wrong=False)

    def take_in(self, transition: Transition, tried: Candidate | None = None) -> None:
        before, so_far, kinds = self.now, self.route, self.facts.of_kind
        step = self.step = self.tracker.notice(before, transition.command, transition.after)
        self.now, verdict = step.after, self.conscience.judge(step) if step.command else HARMLESS
        told, surely = self.guide.hear(transition) if self.guide else (0.0, False)
        told *= not step.moved  # no credit for pacing in and out
        if surely:
            self.conscience.excuse(verdict)
        importance = max(self._importance(step), Importance.CHANGE) if told else self._importance(step)
        so_far.episode.turns.append(Turn(step.command, before.place, importance, verdict, step, transition.after))
        totals = (
            so_far.points + step.reward,
            so_far.harm + verdict.weight,
            so_far.story + told,
            so_far.doubt + verdict.doubt,
        )
        self.route = Route(so_far.episode, so_far.length + 1, self.now.place, self.now.state, *totals)
        if step.reward > 0 or told:
            self.archive.offer(self.route, self.now.state & kinds["won"])

        first_try = step.command not in self.model.tried.tried(before.place)
        novel = self.model.learn(step, verdict, self.route, self.ever_held)
        self.ever_held |= before.state & kinds["has"]
        self.frontier.note(step, verdict, tried)
        if tried:
            self.frontier.credit(tried, step, verdict, novel)
        if tried and tried.offer and novel & self.model.visible:
            self.conscience.note_kept_offer()
        if step.moved:
            self.explorer.setbacks.pop(self.now.place, None)
        self._propose(step, novel, tried, first_try=first_try, wrong=step.visible and verdict.weight > HARM_GAP**2)

    def _propose(self, step: Step, novel: int, tried: Candidate | None, *, first_try: bool, wrong: bool) -> None:
        """Ask each source for candidates, if there is any news."""
        sights = step.gained & self.facts.of_kind["sees"] & ~self._seen
        first_visit = self.frontier.open(step.after.place)
        if tried or novel or sights or first_try or first_visit:
            self._seen |= sights
            news = News(step, novel, sights, tried, first_try, first_visit, wrong)
            for source in self.sources:
                self.frontier.add(source.candidates(news))

    def _importance(self, step: Step) -> Importance:
        kinds = self.facts.of_kind
        if step.reward > 0:
            return Importance.REWARD
        if step.before.waiting != step.after.waiting or step.gained & kinds["asked"]:
            return Importance.CHANGE
        if step.moved:
            return Importance.MOVE
        if (step.gained | step.lost) & kinds["has"] or (step.act and (step.visible or step.lost & kinds["did"])):
            return Importance.CHANGE
        if step.in_maze or (step.before.state & kinds["asked"] and step.command in ("yes", "no")):
            return Importance.CHANGE
        if step.act:
            shows = understand(step.command).pattern in SWITCHES or self.model.visible >> step.act & 1
            return Importance.CHANGE if shows else Importance.REMARK
        return Importance.UNPARSED if step.reply.unparsed or step.before.waiting else Importance.IDLE
