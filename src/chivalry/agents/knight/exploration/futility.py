"""Commands that need not be sent, since earlier replies show what would come of them."""

from __future__ import annotations

from collections import Counter, defaultdict

from chivalry.agents.knight.perception import SWITCHES, Situation, Step, head, understand
from chivalry.text.directions import DIRECTIONS

REJECTIONS = 3
"""A pattern that the parser has rejected so often, and never taken, is not one of the game's."""


class Futility:
    def __init__(self) -> None:
        self._rejected: Counter[str] = Counter()
        self._accepted: set[str] = set()
        self._missing: defaultdict[str, set[str]] = defaultdict(set)
        """For a description, the names that the parser has said are not there."""
        self._useless: set[str] = set()
        """Commands that the parser could not read, or that put the light out."""
        self._nested: set[tuple[str, ...]] = set()

    def note(self, step: Step) -> None:
        (pattern, objects), scene = understand(step.command), step.after.scene
        if step.before.waiting:
            return
        if not step.reply.unparsed:
            self._accepted.add(pattern)
            if step.act and (missing := self._missing.get(scene.look)):
                missing -= {name for name in missing if head(name) in scene.reply}
            if step.dark and step.moved and pattern in SWITCHES:
                self._useless.add(step.command)
            if pattern == "put _ in _" and step.visible and not step.reply.refused:
                self._nested.add(tuple(map(head, objects)))
        elif step.reply.missing is not None:
            named = [name for name in objects if len(objects) == 1 or head(name) == head(step.reply.missing)]
            self._missing[scene.look].update(named)
        elif "mean" not in scene.reply:
            self._rejected[pattern] += 1 if objects else REJECTIONS
            if objects and not scene.reply.rstrip(")]").endswith("?"):
                self._useless.add(step.command)

    def rules_out(self, command: str, now: Situation) -> bool:
        (pattern, objects), scene = understand(command), now.scene
        if now.waiting or pattern in ("yes", "no", "wait") or pattern in DIRECTIONS:
            return False
        if command in self._useless or (self._rejected[pattern] >= REJECTIONS and pattern not in self._accepted):
            return True
        if pattern == "put _ in _" and tuple(map(head, reversed(objects))) in self._nested:
            return True  # old games let two things go into each other, and then hang
        missing, things = self._missing.get(scene.look, ()), objects[: 1 if " about " in pattern else 2]
        return any(name in missing and head(name) not in scene.inventory for name in things)
