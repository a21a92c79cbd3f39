"""Candidates from a change: what it gives reason to try next, or to try again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from chivalry.agents.knight.exploration.candidates import Candidate, News, literal
from chivalry.agents.knight.exploration.generated import GeneratedSource
from chivalry.agents.knight.exploration.obstacles import Obstacles
from chivalry.agents.knight.perception import SWITCHES, TRUE, Step, content_words, head, numbers, understand
from chivalry.text.directions import DIRECTIONS
from chivalry.text.grammar import is_idle

UNDOING = ("close", "turn off", "remove", "lock", "extinguish")
FAMILIAR = 2
"""A kind of reply that has told of more acts than this, such as "Dropped", is no news."""


class RetrySource:
    def __init__(self, generated: GeneratedSource, obstacles: Obstacles) -> None:
        self.generated, self.model, self.tuning = generated, generated.model, generated.tuning
        self.tracker, self.facts, self.reader = self.model.tracker, self.model.facts, generated.reader
        self.obstacles = obstacles
        self._forms: Counter[str] = Counter()

    def candidates(self, news: News) -> Iterator[Candidate]:
        step, novel, kinds = news.step, news.novel, self.facts.of_kind
        if news.first_visit:
            yield from self.obstacles.after_arrival(step.after.place)
        if news.wrong and novel & (kinds["has"] | kinds["won"] | kinds["at"]):
            yield from self.obstacles.after_wrong(step.before.place)
        if step.act and novel >> step.act & 1:
            yield from self._after_act(step)
        elif event := next(filter(self._is_event, numbers(novel & self.model.passing)), TRUE):
            yield from self._reactions(step, event, 0.3)
        for item in numbers(novel & kinds["has"]):
            yield from self.obstacles.after_change(item, step)
            yield literal(next(iter(self.tracker.places.titles)), "look", self.tuning.likely, item, family="home")
            if not step.command.startswith("take"):  # the plainest way to get it may be the surest
                yield literal(step.before.place, f"take {self.facts.name(item)}", self.tuning.likely)
        for reward in numbers(0 if step.moved else novel & kinds["won"]):
            yield from self._after_change(step, reward, 1.0)
        if (step.moved or step.reward > 0) and not (step.dark or step.reply.fatal or news.wrong):
            self.obstacles.known.pop((step.before.place, step.command), None)
        elif news.tried and (news.wrong or step.moved or not self._has_worked(step.before.place, step.command)):
            yield from self.obstacles.consider(step, news.tried, wrong=news.wrong)

    def _after_act(self, step: Step) -> Iterator[Candidate]:
        place, act, pattern = step.after.place, step.act, understand(step.command).pattern
        self._forms[step.reply.form] += 1
        familiar, parted = self._forms[step.reply.form] > FAMILIAR, step.lost & self.facts.of_kind["has"]
        if parted and ((familiar and not parted & self.model.prizes) or self.tracker.dropped(step)):
            return
        if step.visible or pattern in SWITCHES:
            wasteful = parted and not pattern.startswith(("give", "put", "buy", "pay"))
            idle = pattern.startswith(UNDOING) or step.reply.refused or wasteful
            yield from self._after_change(step, act, 0.1 if idle else 1.0)
        elif not (is_idle(pattern) or pattern in DIRECTIONS or familiar):
            yield literal(place, step.command, self.tuning.plausible, act, family="again")
            yield from self.obstacles.after_remark(act, place)
            yield from self._reactions(step, act, 0.1)

    def _after_change(self, step: Step, fact: int, strength: float) -> Iterator[Candidate]:
        """The world has changed here, and perhaps elsewhere."""
        (place, _, scene, _), before, tuning = step.after, step.before.scene, self.tuning
        if step.dark:
            return
        yield from self._reactions(step, fact, strength)
        yield from self.obstacles.after_change(fact, step, strength)
        yield literal(place, "wait", 2 * tuning.possible * strength, fact, family="waiting")
        if step.moved:
            return
        yield literal(place, step.command, tuning.possible * strength, fact, family="again")
        new_lines = "\n".join(line for line in scene.look.split("\n") if line not in before.look)
        for thing in self.reader.things(new_lines):  # it may now be there for the taking
            if head(thing) in content_words(scene.reply) and thing not in self.reader.held(before.inventory):
                yield literal(place, f"take {thing}", tuning.likely * strength, fact, family="offers")
        if new_lines or step.command.startswith(("open", "unlock")):
            for way in self.generated.moves(place, scene.look):
                if way.command in self.model.tried.tried(place) and not self._works(place, way.command):
                    yield literal(place, way.command, tuning.likely * way.priority * strength, fact, family="ways")

    def _is_event(self, sight: int) -> bool:
        """Whether it is a sentence of a description, and of more than where an item has been left."""
        said = content_words("".join(self.facts[sight].args[2:]))
        return bool(said) and said.isdisjoint(map(head, self.tracker.portable))

    def _reactions(self, step: Step, cause: int, strength: float) -> Iterator[Candidate]:
        """What people would type next, if it names something that the step brought up."""
        scene, place = step.after.scene, step.after.place
        things = (*self.reader.things(scene.look), *self.reader.things(scene.reply))
        news = content_words(f"{step.command} {scene.reply}")
        news |= content_words(scene.look) - content_words(step.before.scene.look)
        for command, priority in () if step.dark else self.generated.proposals(scene, 1):
            if not (command.startswith(("examine", "read")) or self._works(place, command)):
                attempts = self.model.tried.tried(place).get(command)
                bears = not news.isdisjoint(command.split()[" " in command :])
                priority *= strength * (1 if bears else 0.1) / (1 + attempts.count if attempts else 1)
                yield from self.generated.ground(
                    place, command, priority, things, self.reader.held(scene.inventory), cause
                )

    def _works(self, place: int, command: str) -> bool:
        return self._has_worked(place, command) and (place, command) not in self.obstacles.known

    def _has_worked(self, place: int, command: str) -> bool:
        return any(self.model.visible >> one.effect & 1 for one in self.model.by_command.get((place, command), ()))
