"""Stories as guidance: what people would do next, and how much of their way an episode has followed."""

from __future__ import annotations

from collections.abc import Iterable

from chivalry.core import Transition
from chivalry.stories import StoryShaper

SURE_FIT = 0.95


class Guide:
    def __init__(self, shaper: StoryShaper) -> None:
        self.shaper = shaper
        self.progress = shaper.start()

    def begin(self) -> None:
        self.progress = self.shaper.start()

    def hear(self, transition: Transition) -> tuple[float, bool]:
        """The importance of the events that a step did, and whether it did one beyond doubt."""
        deeds, self.progress = self.shaper.matched_events(self.progress, transition)
        return sum(deed.importance * deed.fit for deed in deeds), any(deed.fit >= SURE_FIT for deed in deeds)

    def suggestions(self) -> list[str]:
        return list(self.shaper.suggestions(self.progress))

    def event(self, command: str) -> str:
        events = self.shaper.matcher.events_of(command)
        return max(events, key=lambda name: events[name], default="")

    def fitting(self, commands: Iterable[str]) -> dict[str, float]:
        """The commands that would do a next event, each with its fit. The story's nearest events count for most."""
        listed, fits = list(dict.fromkeys(commands)), {}
        for command, fit in zip(listed, self.shaper.expected(self.progress, listed), strict=True):
            if fit:
                fits[command] = fit * 0.1 ** self.shaper.passed(self.progress, command)
        return fits
