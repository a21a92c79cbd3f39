"""Playing an episode the way that the stories tell it."""

from __future__ import annotations

from collections import Counter

from chivalry.agents.knight.executor import Executor, Playing
from chivalry.agents.knight.guide import Guide
from chivalry.core import Decision

TRIES_IN_VAIN = 12


def follow_stories(executor: Executor, guide: Guide) -> Playing:
    """Do a next event, here or wherever one is known to be possible, until none is left."""
    state, vain = executor.state, set[tuple[int, str]]()
    while len(vain) < TRIES_IN_VAIN:
        here = state.now.place
        known = [(place or here, command) for place, command in state.model.by_command]
        suggested = [(here, command) for command in guide.suggestions()]
        options = [option for option in dict.fromkeys([*known, *suggested]) if option not in vain]
        fits = guide.fitting(command for _, command in options)
        if not (options := [option for option in options if option[1] in fits]):
            return True
        planner, weights = executor.planner(), []
        wordings = Counter((place, guide.event(command)) for place, command in options)
        for place, command in options:
            rate = fits[command] / (4 + planner.cost(place))
            weights.append(executor.decency(command, place) * rate**2 / wordings[place, guide.event(command)])
        if not any(weights):
            return False
        place, command = option = state.rng.choices(options, weights)[0]
        progress = guide.progress
        if (yield from executor.pursue(0, place, f"the stories go on with '{command}'")):
            yield Decision(command, {"mode": "story", "why": "this is how the stories go on"})
        if guide.progress == progress:
            vain.add(option)
    return False
