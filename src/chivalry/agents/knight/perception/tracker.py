"""From the game's text to facts: what holds now, and what the last command changed."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache

from chivalry.agents.knight.perception.facts import TRUE, Facts
from chivalry.agents.knight.perception.places import Places
from chivalry.agents.knight.perception.reading import (
    CACHED,
    ParsedReply,
    Reader,
    first_sentence,
    head,
    place_nouns,
    sentences,
    understand,
)
from chivalry.agents.knight.perception.step import Situation, Step
from chivalry.core import Observation, Scene
from chivalry.text.directions import DIRECTIONS
from chivalry.text.grammar import Command

SWITCHES = {"open _": "close _", "unlock _ with _": "lock _ with _", "unlock _": "lock _", "wear _": "remove _"}
SWITCHES |= {"turn on _": "turn off _", "light _": "extinguish _", "raise _": "lower _"}
SWITCHES |= {undo: do for do, undo in SWITCHES.items()}
"""The patterns that change something even if nothing shows it, each with the one that undoes it."""
UNDONE_TOO = {"turn off _": "light _", "light _": "turn off _", "extinguish _": "turn on _"}
TELLING = 16
"""A reply of this many letters tells what was done, whichever name the command gave the thing."""
STOCK_AFTER = 3
"""A reply that this many different commands got is one of the game's stock replies."""
_WAITED = re.compile(r".{0,20}$|.*\b(?:time pass|nothing)")
"""A reply to `wait` that tells of no event."""


class StateTracker:
    def __init__(self, reader: Reader) -> None:
        self.reader, self.facts = reader, Facts()
        self.places = Places(self.facts)
        self.portable: dict[str, int] = {}
        """The `has` fact of everything that was ever held."""
        self.patterns: dict[int, str] = {}
        """The verb pattern by which each `did` fact was first made true."""
        self.place_names: dict[int, frozenset[str]] = {}
        """For each place, the words of its first description that stand for places and not for things."""
        self.described: defaultdict[int, int] = defaultdict(int)
        """For each place, the facts of all its descriptions."""
        self._commands_by_reply: defaultdict[str, set[str]] = defaultdict(set)
        self._seen = lru_cache(CACHED)(self._things)
        self._shown = lru_cache(CACHED)(self._description)
        self._held = lru_cache(CACHED)(self._inventory)
        self._first_named: dict[tuple[str, str], str] = {}
        self._first_heard: dict[str, int] = {}
        self._rewards: dict[tuple[object, ...], int] = {}
        self._steps: dict[tuple[Situation, str, Observation], Step] = {}

    def begin(self, observation: Observation) -> Step:
        scene, waiting = self._scene(observation, "")
        reply, place = self.reader.reply(scene.reply), self.places.locate(self.reader.description(scene.look))
        state = 1 << TRUE | self._shown(place, scene.look) | self._seen(place, scene.reply[-600:])
        state |= self._asked(reply, waiting) | (0 if waiting else self._held(scene.inventory))
        nowhere, start = Situation(TRUE, 1 << TRUE, Scene()), Situation(place, state, scene, waiting)
        return Step("", nowhere, start, reply, state & ~nowhere.state, dark=place in self.places.dark)

    def notice(self, before: Situation, command: str, observation: Observation) -> Step:
        """Most steps have been played before, and mean what they did then."""
        if (step := self._steps.get(key := (before, command, observation))) is None:
            step = self._steps[key] = self._notice(*key)
        return step

    def _notice(self, before: Situation, command: str, observation: Observation) -> Step:
        kinds, reader, said, reward = self.facts.of_kind, self.reader, understand(command), observation.reward
        (scene, waiting), reply = self._scene(observation, command), reader.reply(observation.text)
        if reply.unparsed and (reward or self._hands_changed(before, scene, waiting)):
            reply = reply._replace(unparsed=False, missing=None)
        if waiting or not scene.look or reply.unparsed:
            scene = Scene(before.scene.look, before.scene.inventory, scene.reply, command)
        place, state, visible = before.place, before.state & ~kinds["asked"], scene[:2] != before.scene[:2]
        description = reader.description(scene.look)
        titled = bool(description.title) and scene.reply.startswith(description.title)
        arrived = visible and titled and description.title != self.places.titles[place]
        going = said.pattern in DIRECTIONS or said.pattern.startswith(("enter", "climb"))
        stock = not arrived and self._is_stock(reply, said, command, visible or bool(reward) or (going and titled))
        if visible:
            travelled = not stock and (going or not (said.objects or description.title))
            place = self.places.locate(description, place, command, travelled=travelled)
            in_view = self._shown(place, scene.look)
            state = state & ~self.described[place] & ~kinds["has"] | in_view | self._held(scene.inventory)
        tells = not reply.unparsed and not (stock and len(scene.reply) < len(reply.gist) + 30)
        # What is said of a carried thing is said everywhere, and is worth following up in one place only.
        if tells and self._first_heard.setdefault(scene.reply[:200], place) == place:
            state |= self._seen(place, scene.reply)
        if waiting and before.waiting and not reply.question:
            state |= before.state & kinds["asked"]
        elif waiting or (reply.question and not (stock and reply.gist.endswith(reply.question))):
            state |= self._asked(reply, waiting)

        moved, act = place != before.place, TRUE
        taken = tuple(map(self.facts.name, self.facts.among(state & ~before.state, "has"))) if visible else ()
        in_maze = going and titled and not moved
        stayed = not (moved or in_maze) or (said.pattern in SWITCHES and bool(said.objects))
        if stayed and not stock and (visible or not reply.refused) and not (taken and said.pattern.startswith("take")):
            act = self._act(before, said, reply, scene)
            state = state & ~self._undone(state, act, said.pattern) | 1 << act
        lost_points = 1 << self.facts.number("lost", f"{abs(reward):g}") if reward else 0
        if reward < 0 or state & lost_points:
            state = state & ~lost_points if reward > 0 else state | lost_points
        elif reward:
            source = self.facts.name(place) if moved else taken[0] if taken else _occasion(scene, reply.gist, stock)
            state |= 1 << self._reward(source, reward, before, "" if moved or taken else scene.look)
        after, gained, lost = Situation(place, state, scene, waiting), state & ~before.state, before.state & ~state
        outcome = (reward, observation.done, stock, visible, moved, in_maze, act, taken, place in self.places.dark)
        return Step(command, before, after, reply, gained, lost, *outcome)

    def dropped(self, step: Step) -> str | None:
        """A thing that has just gone from the player's hands to the floor."""
        lost = map(self.facts.name, self.facts.among(step.lost, "has"))
        return next((item for item in lost if item in self.reader.things(step.after.scene.look)), None)

    def _scene(self, observation: Observation, command: str) -> tuple[Scene, bool]:
        """And whether the game is waiting. One that wants an answer gives the same reminder whatever else is typed."""
        look, inventory = observation.look or ("" if command else observation.text), observation.inventory
        return Scene(*self.reader.view(look, inventory), observation.text, command), bool(look) and look == inventory

    def _hands_changed(self, before: Situation, scene: Scene, waiting: bool) -> bool:
        held = self.reader.held
        return not (waiting or before.waiting) and held(before.scene.inventory) != held(scene.inventory)

    def _is_stock(self, reply: ParsedReply, said: Command, command: str, changed: bool) -> bool:
        commands = self._commands_by_reply[reply.form]
        if not changed and len(commands) < STOCK_AFTER:
            commands.add(command)
        if said.pattern in SWITCHES and not reply.refused:
            return False
        nothing = reply.unparsed or (said.pattern == "wait" and bool(_WAITED.match(reply.gist)))
        return (nothing and not changed) or len(commands) >= STOCK_AFTER

    def _act(self, before: Situation, said: Command, reply: ParsedReply, scene: Scene) -> int:
        """What is done to something that is carried is the same act wherever it is done."""
        thing, switch = head(said.objects[0]) if said.objects else "", said.pattern in SWITCHES
        held = list(map(head, self.portable if switch else self.reader.held(before.scene.inventory)))
        if thing not in held and len(said.objects) == 1:  # "turn on lamp": "The lantern is now on."
            words = reply.gist.split()
            thing = next((item for item in held if item in words and thing not in words), thing)
        kept = thing in map(head, self.reader.held(scene.inventory))
        carried = thing in held and (switch or (kept and scene.look == before.scene.look))
        where = "" if carried else self.facts.name(before.place)
        if len(reply.gist) >= TELLING and not carried:
            thing = self._first_named.setdefault((where, reply.gist), thing)
        act = self.facts.number("did", where, thing, reply.gist)
        self.patterns.setdefault(act, said.pattern)
        return act

    def _reward(self, source: str, points: float, before: Situation, look: str) -> int:
        """Acts that win the same points, and change a description in the same way, are ways to one reward."""
        fact = self._rewards.get((source, points))
        if change := frozenset(sentences(look)).difference(sentences(before.scene.look)):
            twin = self._rewards.get((before.place, change, points), TRUE)
            fact = fact or (None if before.state >> twin & 1 else twin)
        fact = self._rewards[source, points] = fact or self.facts.number("won", source, f"{points:g}")
        self._rewards.setdefault((before.place, change, points), fact)
        return fact

    def _undone(self, state: int, act: int, pattern: str) -> int:
        if pattern not in SWITCHES:
            return 0
        subject, opposites = self.facts[act].args[:2], (SWITCHES[pattern], UNDONE_TOO.get(pattern))
        done = self.facts.among(state, "did")
        return sum(1 << one for one in done if self.patterns[one] in opposites and self.facts[one].args[:2] == subject)

    def _asked(self, reply: ParsedReply, waiting: bool) -> int:
        return 1 << self.facts.number("asked", reply.question) if reply.question or waiting else 0

    def _things(self, place: int, text: str) -> int:
        name = self.facts.name(place)
        return sum({1 << self.facts.number("sees", name, thing) for thing in self.reader.things(text)})

    def _description(self, place: int, look: str) -> int:
        name = self.facts.name(place)
        self.place_names.setdefault(place, place_nouns(look))
        said = sum({1 << self.facts.number("sees", name, "", one) for one in sentences(look)})
        self.described[place] |= (shown := said | self._seen(place, look))
        return shown

    def _inventory(self, inventory: str) -> int:
        held = {thing: self.facts.number("has", thing) for thing in self.reader.held(inventory)}
        self.portable |= held
        return sum(1 << fact for fact in held.values())


def _occasion(scene: Scene, gist: str, stock: bool) -> str:
    """What names a reward that came with no new place or thing."""
    if stock:
        return first_sentence(scene.reply.rpartition("\n")[2])
    pattern, objects = understand(scene.last_command)
    return gist if len(gist) >= TELLING else f"{Command(pattern, tuple(map(head, objects)))}: {gist}"
