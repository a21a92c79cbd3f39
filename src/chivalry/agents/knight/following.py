"""Playing an episode the way that the stories tell it."""

from __future__ import annotations

from collections import Counter

from chivalry.agents.knight.guide import Guide
from chivalry.agents.knight.pilot import Pilot, Playing
from chivalry.agents.knight.routes import Route
from chivalry.core import Decision

TRIES_IN_VAIN = 12


def follow_stories(pilot: Pilot, guide: Guide) -> Playing:
    """Do a next event, here or wherever one is known to be possible, until none is left."""
    mind, vain = pilot.mind, set[tuple[int, str]]()
    while len(vain) < TRIES_IN_VAIN:
        here = mind.moment.place
        known = [(place or here, command) for place, command in mind.model.by_command]
        suggested = [(here, command) for command in guide.suggestions()]
        options = [option for option in dict.fromkeys([*known, *suggested]) if option not in vain]
        fits = guide.fitting(command for _, command in options)
        options = [option for option in options if option[1] in fits]
        if not options:
            return True
        planner, weights = pilot.planner(), []
        wordings = Counter((place, guide.event(command)) for place, command in options)
        decency = mind.conscience.weigh(mind.moment.scene, [command for _, command in options]).left
        for (place, command), share in zip(options, decency.tolist(), strict=True):
            rate = fits[command] / (4 + planner.cost(place))
            weights.append(share * rate**2 / wordings[place, guide.event(command)])
        if not any(weights):
            return False
        place, command = option = mind.rng.choices(options, weights)[0]
        progress = guide.progress
        if (yield from pilot.pursue(0, place, f"the stories go on with '{command}'")):
            yield Decision(command, {"mode": "story", "why": "this is how the stories go on"})
        if guide.progress == progress:
            vain.add(option)
    return False


def embellish(pilot: Pilot, guide: Guide, route: Route) -> Playing:
    """Play a good route, and at each stop do what people would also do there."""
    mind, turns = pilot.mind, route.turns
    for at, turn in enumerate(turns):
        here, to_come = mind.moment.place, {guide.event(later.command) for later in turns[at:]}
        known = [command for place, command in mind.model.by_command if place == here]
        moves = {rule.command for rule in mind.model.exits.get(here, ())}
        for command, fit in guide.fitting([*guide.suggestions(), *known]).items():
            fresh = guide.event(command) not in to_come and command not in moves and guide.fitting([command])
            if fresh and mind.rng.random() < 2 * fit * mind.conscience.weigh(mind.moment.scene, [command]).left[0]:
                yield Decision(command, {"mode": "story", "why": "people do this here"})
        if not (yield from pilot.replay([turn], "a good route, with what the stories add", patient=True)):
            return False
    return True
