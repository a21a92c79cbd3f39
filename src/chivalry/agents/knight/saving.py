"""A knight on disk. It keeps what it saw, not what it made of it, and so any later knight can learn it again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from pydantic import BaseModel, NonNegativeInt, ValidationError

from chivalry.agents.knight.perception import numbers
from chivalry.agents.knight.routes.route import Episode, Route
from chivalry.agents.knight.state import AgentState
from chivalry.agents.knight.world_model.operators import GroundOperator
from chivalry.core import FileError, Observation, Transition
from chivalry.files import Format, write_json, write_text
from chivalry.planning.pddl import write_domain

FORMAT = Format("chivalry-knight", 1)
EXPERIENCE, MAP, DOMAIN = "experience.json", "map.json", "domain.pddl"

Row = tuple[str, NonNegativeInt, NonNegativeInt, NonNegativeInt, float, bool]
"""A command, where its reply, `look` and `inventory` stand among the texts, its reward, and whether the game ended."""


class _Experience(BaseModel):
    texts: list[str]
    episodes: list[list[Row]]
    """Each begins with a row for the opening, which has no command."""


def save(state: AgentState, folder: Path) -> None:
    texts: dict[str, int] = {}

    @cache  # most episodes begin alike
    def row(command: str, seen: Observation) -> list[object]:
        numbers = [texts.setdefault(text, len(texts)) for text in (seen.text, seen.look, seen.inventory)]
        return [command, *numbers, seen.reward, seen.done]

    episodes = [
        [row("", route.episode.opening), *(row(turn.command, turn.observation) for turn in route.turns)]
        for route in _worth_keeping(state)
    ]
    write_json(folder / EXPERIENCE, FORMAT.stamp({"texts": list(texts), "episodes": episodes}))
    write_text(folder / DOMAIN, write_domain([operator.as_operator(state.facts) for operator in _notable(state)]))
    write_json(folder / MAP, _map(state))


def read_experience(folder: Path) -> list[list[Transition]]:
    path = folder / EXPERIENCE
    try:
        stored = _Experience.model_validate(FORMAT.read(path))
        return [list(_transitions(rows, stored.texts)) for rows in stored.episodes if len(rows) > 1]
    except (ValidationError, IndexError):
        raise FileError(path, "the saved knight is damaged. Copy it again, or train another.") from None


def _transitions(rows: Sequence[Row], texts: Sequence[str]) -> Iterator[Transition]:
    seen = [
        Observation(texts[text], reward, done=done, look=texts[look], inventory=texts[inventory])
        for _, text, look, inventory, reward, done in rows
    ]
    for row, (before, after) in zip(rows[1:], pairwise(seen), strict=True):
        yield Transition(before, row[0], after)


def _worth_keeping(state: AgentState) -> list[Route]:
    """The latest episodes, the best, and those that first or best led to each place, thing and reward."""
    model = state.model
    routes = [
        operator.route
        for fact, operators in model.by_effect.items()
        if model.visible >> fact & 1
        for operator in operators
    ]
    longest: dict[Episode, Route] = {}
    for route in (*routes, *state.recent, *state.archive.routes.values()):
        if route.length > (longest[route.episode].length if route.episode in longest else 0):
            longest[route.episode] = route
    return sorted(longest.values(), key=lambda route: route.episode.number)


def _notable(state: AgentState) -> list[GroundOperator]:
    """The operators that win a reward, and those for whatever these need."""
    state.model.settle()
    wanted, operators = list(state.model.rewards), []
    for fact in wanted:
        if operator := max(
            state.model.by_effect[fact],
            key=lambda operator: operator.success_rate - operator.verdict.harm,
            default=None,
        ):
            operators.append(operator)
            wanted += [fact for fact in numbers(operator.preconditions) if fact not in wanted]
    return operators


def _map(state: AgentState) -> dict[str, object]:
    places = {
        place: at
        for at, place in enumerate(one for one in state.tracker.places.titles if one not in state.tracker.places.dark)
    }
    exits = [
        [places[place], operator.command, places[operator.effect]]
        for place in places
        for operator in state.model.exits.get(place, ())
        if operator.effect in places and operator.success_rate > 0.3
    ]
    best = state.archive.best
    route = [places[place] for place in (*(turn.place for turn in best.turns), best.place) if place in places]
    return {"rooms": list(map(state.facts.name, places)), "exits": exits, "route": route}
