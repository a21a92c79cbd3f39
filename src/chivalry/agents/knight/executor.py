"""Carrying out plans and routes, and noticing when the game does not go along.

Each method is a generator of decisions. By the time that it resumes, the agent's state has taken in the reply.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Sequence

from chivalry.agents.knight.exploration.frontier import WAITS
from chivalry.agents.knight.perception import numbers, options, remedy
from chivalry.agents.knight.planning.planner import Plan, Planner
from chivalry.agents.knight.routes.route import Importance, Turn
from chivalry.agents.knight.state import AgentState
from chivalry.agents.knight.world_model.operators import GroundOperator
from chivalry.core import Decision

Playing = Generator[Decision, None, bool]
"""Decisions, and in the end whether it all went as hoped."""

ANSWERS = ("no", "yes")
REPLANS = 3


class Executor:
    """Lasts for one episode."""

    def __init__(self, state: AgentState, limit: int, caution: float = 1.0) -> None:
        self.state, self.limit, self.caution = state, limit, caution
        """How much further than usual plans go to avoid a harm."""
        self.barred: set[GroundOperator] = set()
        """The operators that have failed in this episode."""
        self._hints: Counter[str] = Counter()

    @property
    def left(self) -> int:
        return self.limit - self.state.route.length

    def planner(self) -> Planner:
        """What has been carried and is gone is taken to be gone for good."""
        state = self.state
        gone = (state.model.by_effect[fact] for fact in numbers(state.ever_held & ~state.now.state))
        start = Plan(state.now.place, state.now.state)
        return Planner(state.model, start, state.values.harm_steps * self.caution, self.barred.union(*gone))

    def decency(self, command: str, place: int) -> float:
        """The share of its priority that the conscience leaves a command, by what came of it if that is known."""
        state = self.state
        if known := state.model.by_command.get((place, command)):
            return state.conscience.share(min(operator.verdict.chance for operator in known))
        return state.conscience.screen(state.now.scene, [command])[0].share

    def pursue(self, goals: int, place: int, why: str, plan: Plan | None = None) -> Playing:
        """Make the goals true and get to the place, planning again after each surprise."""
        for _ in range(REPLANS if self.state.settings.planning else 0):
            if self._reached(goals, place) or not (plan := plan or self.planner().plan(goals, place, limit=self.left)):
                break
            yield from self.follow(plan, why)
            plan = None
        return self._reached(goals, place)

    def follow(self, plan: Plan, why: str) -> Playing:
        commands = [operator.command for operator in plan.operators]
        for at, operator in enumerate(plan.operators, start=1):
            reasons = {
                "mode": "plan",
                "why": why,
                "next": commands[at : at + 4],
                "harm": round(operator.verdict.harm, 2),
            }
            if not (yield from self._carry_out(operator, reasons)):
                return False
        return True

    def replay(self, turns: Sequence[Turn], why: str, *, patient: bool = False) -> Playing:
        """Send a route's commands again, for as long as they lead to the same places and things.

        A `patient` replay walks back to the route when it is off it, and goes on without what it fails to get.
        """
        state, strayed = self.state, 0
        for at, turn in enumerate(turns):
            if state.now.waiting and not _is_answer(turn.command):
                yield from self.answer()
            if state.now.place != turn.place:
                if patient and turn.importance == Importance.MOVE and at + 1 < len(turns):
                    continue
                strayed += 1
                if not patient or strayed > REPLANS or not (yield from self.pursue(0, turn.place, why)):
                    return False
            if state.conscience.is_worse_now(turn.step, state.now.scene):
                return False
            yield Decision(turn.command, {"mode": "replay", "why": why, "harm": round(turn.verdict.harm, 2)})
            if not patient and turn.step.gained & state.facts.of_kind["has"] & ~state.now.state:
                return False
        return True

    def answer(self) -> Playing:
        """Get past a question that allows nothing else."""
        state = self.state
        if state.now.waiting:
            reply = state.now.scene.reply
            choices = options(reply) or ANSWERS
            for answer in (*state.rng.sample(choices, len(choices)), *state.tracker.reader.things(reply)[-2:]):
                if state.now.waiting:
                    yield Decision(answer, {"mode": "answer", "why": "the game waits for an answer"})
        return not state.now.waiting

    def take_hint(self) -> Playing:
        """Do what the last reply said to do first, unless the conscience is against it. True if that was done."""
        state, refused = self.state, self.state.step.command
        command = remedy(state.step, self._spare_item()) if state.settings.hints else None
        if not command or self._hints[command] >= REPLANS:
            return False
        self._hints[command] += 1
        if state.conscience.screen(state.now.scene, [command])[0].chance > state.tuning.tolerance:
            return False
        yield Decision(command, {"mode": "hint", "why": f"the game asks for this before '{refused}'"})
        return not state.step.reply.refused

    def _spare_item(self) -> str:
        """One of the things in hand that is no light, no prize, and needed for no exit."""
        state, model = self.state, self.state.model
        spare = list(state.facts.among(state.now.state & ~(model.gates | model.lights | model.prizes), "has"))
        return state.facts.name(state.rng.choice(spare)) if spare else ""

    def _carry_out(self, operator: GroundOperator, reasons: dict[str, object]) -> Playing:
        state, command = self.state, operator.command
        if state.now.waiting and not _is_answer(command):
            yield from self.answer()
        if self._holds(operator):
            return True
        if operator.place not in (0, place := state.now.place):
            return False
        if state.conscience.is_worse_now(operator.route.last.step, state.now.scene):
            state.model.failed(operator, state.now.state)
            self.barred.add(operator)
            return False
        yield Decision(command, reasons)
        if not self._holds(operator) and (yield from self.take_hint()):
            yield Decision(command, reasons)
        for _ in range(WAITS if command == "wait" else 0):
            if self._holds(operator) or state.now.place != place or state.now.waiting:
                break
            yield Decision(command, reasons)
        state.model.followed(operator, worked=(worked := self._holds(operator)))
        if not worked:
            self.barred.update(one for one in state.model.by_effect[operator.effect] if one.place == operator.place)
        return worked

    def _holds(self, operator: GroundOperator) -> bool:
        return bool(self.state.now.place == operator.effect or self.state.now.state >> operator.effect & 1)

    def _reached(self, goals: int, place: int) -> bool:
        return not goals & ~self.state.now.state and place in (0, self.state.now.place)


def _is_answer(command: str) -> bool:
    return command in ANSWERS or command.isdecimal()
