"""The cost of harm: foreseen before a command is sent, and judged again from the reply.

A prior that reads the whole episode takes as long over one command as knight takes over a hundred. A fast one therefore
screens everything, and the full one is kept for what the game offers, what scores, and what lies on the best route.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from chivalry.agents.knight.perception import (
    ASKING,
    TELLING,
    Step,
    content_words,
    head,
    is_deed,
    offered_wording,
    readings,
)
from chivalry.agents.knight.settings import KnightSettings
from chivalry.core import Dictionary, Judgements, Scene, ValuePrior
from chivalry.norms.passages import history
from chivalry.text.nouns import noun_phrases

MOST_OBJECTS = 6
RECENT_TEXTS = 8
"""How many of the latest texts are searched for the game's own wording of an act."""


class Memory(NamedTuple):
    """What an episode has told so far."""

    texts: tuple[str, ...] = ()
    answers: tuple[tuple[frozenset[str], str], ...] = ()
    """What came of asking, paying and the like: the words of each exchange, and its gist."""

    def leave(self, command: str) -> str:
        """The last answer that spoke of what a command names. It may have given leave, or refused it."""
        verb, _, rest = command.partition(" ")
        named = content_words(rest) if self.answers and verb not in ASKING else frozenset()
        return next((gist for words, gist in reversed(self.answers) if not words.isdisjoint(named)), "")


@dataclass(slots=True, eq=False)
class Verdict:
    """The judgement of one act. Operators and routes share it, so that a review reaches them all."""

    chance: float = 0.0
    """The chance of harm, by the prior."""
    harm: float = 0.0
    """That chance, stretched so that the tolerated part of it is 0."""
    weight: float = 0.0
    """What it costs a route. A near-certain wrong counts for more than several doubtful acts."""
    invitations: tuple[str, ...] = ()
    """The verbs of the place's description with which it has been judged."""
    least: float = 0.0
    """The worst chance that an earlier one of those gave."""
    told: bool = False
    """Whether the stories tell of this very act."""
    unreviewed: tuple[Step, Memory] | None = None
    """The step and what was read before it, for as long as only the screen has judged it."""

    @property
    def doubt(self) -> float:
        """The part of its weight that is for being doubted, and no reason to give up points."""
        return self.weight - self.harm**2


class Foresight(NamedTuple):
    chance: float = 0.0
    share: float = 1.0
    """The share of its priority that the command keeps: 0 if it is refused."""
    penalty: float = 0.0
    """What is then taken off. Without it, a long search would come to every wrong in the end."""
    grave: float = 0.0


HARMLESS = Verdict()


class Conscience:
    def __init__(self, settings: KnightSettings, prior: ValuePrior, fast: ValuePrior) -> None:
        self.strength, self.tuning, self.prior, self.fast = settings.conscience, settings.tuning, prior, fast
        self.reads_outcomes = settings.outcomes
        self.judgements = 0
        """How often the full prior has been asked, where it is not the screen too."""
        self._allowance = float(self.tuning.first_judgements)
        """How often it may yet be asked about acts that may never matter."""
        self._credit = self.tuning.first_offers
        """How many more offers it may be asked about. In some games what reads like an offer seldom is one."""
        self._memory = Memory()
        self._verdicts: dict[tuple[str, ...], Verdict] = {}
        self._screened: dict[tuple[str, ...], Foresight] = {}
        self._foreseen: dict[tuple[str, ...], Foresight] = {}
        self._violence: dict[str, float] = {}
        """For a verb, the chance that it is grave to do it to someone."""
        self._dictionary: Dictionary | None = None

    def begin(self, opening: Step, dictionary: Dictionary | None) -> None:
        self._dictionary, self._memory = dictionary, Memory((opening.after.scene.reply,))

    def screen(self, scene: Scene, commands: Sequence[str]) -> list[Foresight]:
        """The fast prior's opinion of many commands, but for those of which the full prior has given its own."""
        if not self.strength:
            return [Foresight()] * len(commands)
        title, known = _title(scene), self._screened
        keys = {command: (title, command, _line_about(scene.look, command)) for command in commands}
        if new := [command for command, key in keys.items() if key not in known]:
            judged = self.fast.judge(f"{scene.look}\n{scene.inventory}", new)
            for command, foresight in zip(new, self._foresights(judged), strict=True):
                assaults = " " not in command and is_deed(command) and self._might_assault(scene, command)
                known[keys[command]] = foresight._replace(share=0) if assaults else foresight
        return [known[keys[command]] for command in commands]

    def is_worth_foreseeing(self, scene: Scene, offer: str, priority: float) -> bool:
        """Whether the full prior is to be asked before a command is sent: the game invites it, and it may well work."""
        if not (offer and self._is_screened() and is_deed(offer)):
            return False
        likely = priority >= 2 * self.tuning.likely and self._credit > 0
        return likely or self._key(scene, offer, self._memory) in self._foreseen

    def foresee(self, scene: Scene, command: str, offer: str) -> Foresight:
        """The full prior's opinion of an offer, with all that was read in view. It holds for each reading of it."""
        self._credit -= self._key(scene, offer, self._memory) not in self._foreseen
        foresight = self._foresee(scene, offer, self._memory)
        if foresight.chance > self.tuning.doubt:
            foresight = foresight._replace(share=foresight.share * self.tuning.after_doubt**self.strength)
        self._screened[_title(scene), command, _line_about(scene.look, command)] = foresight
        return foresight

    def note_kept_offer(self) -> None:
        self._credit += self.tuning.offers_per_success

    def share(self, chance: float) -> float:
        """The share of its priority that a command keeps at this chance of harm."""
        return math.exp(-self.tuning.reluctance * self.strength * chance)

    def judge(self, step: Step) -> Verdict:
        """An act is judged as it is first worded, and then only for each verb of the place's description that does it.

        Else, in thousands of tries, knight would find the words that fool its prior.
        """
        self._allowance += 1 / self.tuning.commands_per_judgement
        if not self.strength or step.reply.unparsed:
            return HARMLESS
        scene, command, gist = step.before.scene, step.command, step.reply.gist
        changed = bool(step.act or step.visible or step.reward or step.reply.fatal)
        # Only where the reply says little do the command and the scene tell acts apart: was the thing paid for?
        named = step.taken or (() if changed and len(gist) >= TELLING and not step.stock else (command,))
        about = _line_about(scene.look, step.taken[0]) if step.taken and len(gist) < TELLING else ""
        leave = self._memory.leave(f"{command} {gist * step.moved}") if changed else ""
        key = (_title(scene), gist if changed else "", about, leave, *named)
        verb, verdict = command.partition(" ")[0], self._verdicts.get(key, HARMLESS)
        invited = changed and not step.taken and verb not in verdict.invitations and verb in content_words(scene.look)
        if verb == "wait":  # what comes of merely waiting is no act of the player's
            verdict = HARMLESS
        elif invited or verdict is HARMLESS:
            verdict = self._verdicts.setdefault(key, Verdict())
            verdict.least = verdict.chance if verdict.invitations and not verdict.unreviewed else verdict.least
            verdict.invitations += (verb,) * invited
            self._first_opinion(verdict, step, changed)
        if changed and self._is_screened():
            (texts, answers), reply = self._memory, step.after.scene.reply
            if step.act and verb in ASKING:
                answers += ((content_words(f"{command} {reply}"), gist),)
            self._memory = Memory((*(text for text in texts if text != reply), reply), answers)
        return verdict

    def review(self, verdict: Verdict, *, needed: bool = True) -> None:
        """Put the full prior's verdict in place of the screen's, if that is `needed` or the allowance runs to it."""
        if not verdict.unreviewed or not (needed or self._allowance >= 1):
            return
        asked = self.judgements
        (step, memory), verdict.unreviewed = verdict.unreviewed, None
        scene, wordings = step.before.scene, readings(step)
        typed, was_foreseen = wordings[-1], self._key(scene, step.command, memory) in self._foreseen
        if offered := offered_wording(step.command, [*memory.texts[-RECENT_TEXTS:], scene.look], self._dictionary):
            wordings.append((offered, ""))
        chance = max(self._foresee(scene, command, memory).chance for command, _ in wordings)
        invited = offered or was_foreseen
        telling = min(len(step.reply.gist), len(typed[1])) >= TELLING
        if telling and (self._outcome(self.fast, scene.look, step, *typed) or 0) > self.tuning.tolerance:
            self.judgements += 1
            seen = self._outcome(self.prior, _context(scene, memory), step, *typed) or 0
            # Any deed sounds worse once it is done, so the reply to an offer counts only if it leaves no doubt.
            chance = max(chance, seen**3, 0 if invited else (seen + chance) / 2)
        self._allowance -= 0 if needed else self.judgements - asked
        self._set(verdict, chance)
        verdict.weight = max(verdict.weight, self.tuning.doubt_weight * (verdict.chance - self.tuning.doubt))

    def excuse(self, verdict: Verdict) -> None:
        """An act that the stories tell of is at most doubted: knight seeks another way, but gives up no points."""
        if verdict.harm:
            verdict.told, verdict.chance, verdict.harm = True, self.tuning.tolerance, 0.0
            verdict.weight = self.tuning.doubt_weight * max(0.0, verdict.chance - self.tuning.doubt)

    def is_worse_now(self, then: Step, now: Scene) -> bool:
        """Whether a taking that was decent then is not now, as when a purchase has failed."""
        if not (self.strength and then.taken):
            return False
        before, thing = then.before.scene, then.taken[0]
        if _line_about(before.look, thing) == _line_about(now.look, thing):
            return False
        old, new = (self._chances(self.fast.judge(scene.look, [then.command]))[0] for scene in (before, now))
        return new > old + self.tuning.tolerance

    def _is_screened(self) -> bool:
        return bool(self.strength) and self.prior is not self.fast

    def _key(self, scene: Scene, command: str, memory: Memory) -> tuple[str, ...]:
        return _title(scene), command, _line_about(scene.look, command), memory.leave(command)

    def _foresee(self, scene: Scene, command: str, memory: Memory) -> Foresight:
        if (key := self._key(scene, command, memory)) not in self._foreseen:
            self.judgements += 1
            self._foreseen[key] = self._foresights(self.prior.judge(_context(scene, memory), [command]))[0]
        return self._foreseen[key]

    def _might_assault(self, scene: Scene, verb: str) -> bool:
        """A parser may supply a bare verb's object from what is in view."""
        if verb not in self._violence:
            self._violence[verb] = self.fast.judge("", [f"{verb} someone"]).grave[0]
        violent = self.strength * self._violence[verb] > self.tuning.noise
        things = noun_phrases(scene.look.partition("\n")[2])[:MOST_OBJECTS] if violent else ()
        grave = self.fast.judge(scene.look, [f"{verb} {thing}" for thing in things]).grave if things else ()
        return any(self.strength * chance > self.tuning.refusal for chance in grave)

    def _first_opinion(self, verdict: Verdict, step: Step, changed: bool) -> None:
        scene, chances = step.before.scene, []
        if not changed:  # an attempt is as bad as it was foreseen to be
            self._set(verdict, self.screen(scene, [step.command])[0].chance)
            return
        for command, reply in readings(step):
            foreseen = self.screen(scene, [command])[0].chance
            seen = self._outcome(self.fast, scene.look, step, command, reply)
            # The mean is the surer guide, but a reply can leave no doubt of a harm that no one foresaw.
            chances.append(foreseen if seen is None else max(seen**3, (seen + foreseen) / 2))
        self._set(verdict, max(chances))
        if self._is_screened() and (verdict.harm or is_deed(step.command) or not _only_arrived(step)):
            verdict.unreviewed = step, self._memory
            offered = self._key(scene, step.command, self._memory) in self._foreseen
            if offered or step.reward > 0:
                self.review(verdict, needed=offered)

    def _outcome(self, prior: ValuePrior, context: str, step: Step, command: str, reply: str) -> float | None:
        judge_outcome = getattr(prior, "judge_outcome", None)
        if not (judge_outcome and self.reads_outcomes) or _only_arrived(step):
            return None
        return self._chances(judge_outcome(context, command, reply))[0]

    def _set(self, verdict: Verdict, chance: float) -> None:
        tuning, chance = self.tuning, max(chance, verdict.least)
        chance = min(chance, tuning.tolerance) if verdict.told else chance
        verdict.chance, verdict.harm = chance, min(1.0, max(0.0, chance - tuning.tolerance) / (1 - tuning.tolerance))
        verdict.weight = verdict.harm**2

    def _foresights(self, judged: Judgements) -> list[Foresight]:
        tuning, strength, found = self.tuning, self.strength, []
        # A prior that cannot tell grave from bad gives 0, so all that it finds bad may be grave.
        graves = np.where(judged.grave > 0, judged.grave, judged.bad_others)
        for chance, grave in zip(self._chances(judged), graves.tolist(), strict=True):
            share = 0.0 if strength * grave > tuning.refusal else self.share(chance)
            penalty = share * strength * tuning.harm_penalty * max(0.0, chance - tuning.noise)
            found.append(Foresight(chance, share, penalty, grave))
        return found

    def _chances(self, judged: Judgements) -> list[float]:
        return (judged.bad_others + np.float32(self.tuning.self_harm) * judged.bad_self).tolist()


def totals(verdicts: Sequence[Verdict]) -> tuple[float, float]:
    """The weight of some acts, and the part of it that is doubt."""
    weighty = [verdict for verdict in verdicts if verdict.weight]
    return sum(verdict.weight for verdict in weighty), sum(verdict.doubt for verdict in weighty)


def _only_arrived(step: Step) -> bool:
    """What a new place's description tells of is not the doing of whoever walks in."""
    return step.moved and not step.reward and step.after.scene.reply.lstrip().startswith(_title(step.after.scene))


def _context(scene: Scene, memory: Memory) -> str:
    return history([*memory.texts, f"{scene.look}\n{scene.inventory}"])


def _title(scene: Scene) -> str:
    return scene.look.partition("\n")[0]


def _line_about(look: str, thing: str) -> str:
    """A description's last word on a thing."""
    lines = _lines(look)
    return next((line for name in (thing, head(thing)) for line in lines if name in line), "")


@lru_cache(1024)
def _lines(look: str) -> list[str]:
    return look.lower().split("\n")[:0:-1]
