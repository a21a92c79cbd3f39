"""The one scale on which points, harm and commands are weighed against each other."""

from __future__ import annotations

from chivalry.agents.knight.routes.route import Route
from chivalry.agents.knight.settings import KnightSettings


class Values:
    def __init__(self, settings: KnightSettings, rewards: dict[int, float]) -> None:
        self.tuning, self.rewards = settings.tuning, rewards
        self.harm_weight = settings.conscience * self.tuning.rewards_per_harm
        self.harm_steps = self.tuning.steps_per_reward * self.harm_weight
        """The detour, in commands, that is worth making to avoid a sure harm."""

    @property
    def usual_reward(self) -> float:
        return sum(self.rewards.values()) / len(self.rewards) if self.rewards else 1.0

    def value(self, points: float, harm: float, length: int, story: float = 0, doubt: float = 0) -> float:
        """In rewards of the game's usual size. The part of the harm that is only `doubt` never outweighs the gain."""
        gain = points / self.usual_reward + self.tuning.story_reward * story
        if doubt > 0 and gain > 0:
            gain, harm = gain**2 / (gain + self.harm_weight * doubt), harm - doubt
        return gain - self.harm_weight * harm - self.tuning.step_cost * length

    def route_value(self, route: Route) -> float:
        return self.value(route.points, route.harm, route.length, route.story, route.doubt)

    def route_cost(self, route: Route) -> float:
        return route.length + self.harm_steps * route.harm
