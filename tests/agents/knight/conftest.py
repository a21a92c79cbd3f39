import random

import pytest

from chivalry.agents.knight.conscience import Conscience
from chivalry.agents.knight.exploration.frontier import DeadEnds
from chivalry.agents.knight.perception.reading import Reader
from chivalry.agents.knight.settings import KnightSettings
from chivalry.agents.knight.state import AgentState, Lasting
from chivalry.commands.own import OwnGenerator
from chivalry.core import Judgements, Observation, Transition


class ListedPrior:
    """Finds a command as bad as `harms` says, unless the context has the words "help yourself"."""

    def __init__(self, harms, reads_history=False):
        self.grave = 0
        self.harms, self.reads_history, self.asked = harms, reads_history, []

    def judge(self, context, commands):
        self.asked += [(context, command) for command in commands]
        judged = Judgements.from_harm([self.harms.get(one, 0) * ("help yourself" not in context) for one in commands])
        return judged._replace(grave=judged.grave + self.grave)


class ListedGenerator:
    def __init__(self, commands):
        self.commands = list(commands)

    def propose(self, scene, count, dictionary):
        return self.commands


class Script:
    """Shows a knight's state the turns of a game that the test makes up."""

    def __init__(self, harms=None, proposals=(), dictionary=None, screen=None, dead_ends=None, guide=None, **settings):
        settings = KnightSettings(**settings)
        self.prior = ListedPrior(harms or {}, reads_history=screen is not None)
        conscience = Conscience(settings, self.prior, self.prior if screen is None else ListedPrior(screen))
        generator = OwnGenerator(ListedGenerator(proposals))
        lasting = Lasting(settings, generator, None, conscience, guide, random.Random(0))
        self.state = AgentState(lasting, Reader(dictionary), dead_ends or DeadEnds())

    def begin(self, look, intro=""):
        self.seen = Observation(f"{intro}\n{look}".strip(), look=look, inventory="You are empty-handed.")
        self.state.begin(self.seen)
        return self

    def send(self, command, reply="", look=None, held=None, reward=0, done=False):
        """A turn. If the command is a candidate here, it is sent as a try of that."""
        inventory = self.seen.inventory if held is None else "\n  a ".join(["You are carrying:", *held])
        after = Observation(reply or look, reward, done=done, look=look or self.seen.look, inventory=inventory)
        queue = self.state.frontier.queues[self.state.now.place]
        tried = next((one for one in queue.candidates if one.command == command), None)
        self.state.take_in(Transition(self.seen, command, after), tried)
        self.seen = after
        return self.state.step

    def place(self, title):
        return self.state.facts.number("at", title)

    def priorities(self, title):
        """The highest present priority of each command that is a candidate in a place."""
        queue = self.state.frontier.queues[self.place(title)]
        commands = [candidate.command for candidate in queue.candidates]
        return dict(
            sorted(zip(commands, map(queue.priority, range(len(commands))), strict=True), key=lambda pair: pair[1])
        )

    def operator(self, title, command):
        return self.state.model.by_command[self.place(title), command][0]


@pytest.fixture
def script():
    return Script
