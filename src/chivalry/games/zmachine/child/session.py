"""What the interpreter's process does for each request of its parent."""

import ctypes
import mmap
import os
import signal
import time

from . import ENDED, HALTED, KEY, LINE, SCORE, SCREEN_BYTES, TOO_LONG, Answer
from .machine import ENTER, LETTERS, SPACE, Machine, Snapshot
from .referee import JerichoReferee

TURN_SECONDS = 1
PAUSES = 12
"""The most key presses that may come before a story's first prompt, or after its last."""


class Session:
    """The requests that the parent can make."""

    def __init__(self, machine: Machine, score_address: int, jericho_prefix: str) -> None:
        self.machine, self.score_address = machine, score_address
        self.jericho = JerichoReferee(machine, jericho_prefix) if jericho_prefix else None
        self.score_seconds: float | None = None
        self.start = self.now = machine.snapshot()
        self.episode = 0
        self.waiting: dict[int, tuple[Snapshot, bytes | None]] = {}

    def in_episode(self, episode: int, method: str, *arguments: object) -> object:
        """Make a request in one of several episodes that take turns in the machine. A new one is at the start."""
        if episode != self.episode:
            machine = self.machine
            self.waiting[self.episode] = self.now, machine.take_damage()
            self.episode, (self.now, damage) = episode, self.waiting.pop(episode, (self.start, None))
            machine.restore(self.now)
            if damage:
                machine.static[:] = damage
        return getattr(self, method)(*arguments)

    def opening(self) -> Answer:
        return self._answer(self.machine.opening, peek=False)

    def play(self, line: bytes, peek: bool) -> Answer:
        machine = self.machine
        if not machine.fits(line, self.now):
            return TOO_LONG, b"", 0, b"", b""
        text = machine.turn(line)
        self.now = machine.snapshot()
        return self._answer(text, peek)

    def peek(self) -> Answer:
        return self._answer(b"", peek=True)

    def foresee(self, line: bytes) -> bytes:
        text = self.machine.turn(line) if self.machine.fits(line, self.now) else b""
        self.machine.restore(self.now)
        return text

    def title_keys(self) -> list[bytes]:
        """The presses of Enter, or of the space bar, that lead from here to a prompt for a command."""
        machine = self.machine
        for key in (ENTER, SPACE):
            keys: list[bytes] = []
            while machine.state() == KEY and len(keys) < PAUSES:
                signal.setitimer(signal.ITIMER_PROF, TURN_SECONDS)
                machine.turn(key)
                keys.append(key)
            state = machine.state()
            machine.restore(self.now)
            if state == LINE:
                return keys
        return []

    def closing_keys(self) -> list[bytes]:
        """The presses of Enter that lead from here to the story's end, if it comes whichever key is pressed."""
        keys = self._keys_to_end(ENTER)
        return keys if keys and all(self._keys_to_end(key) for key in (SPACE, *LETTERS)) else []

    def score_if(self, address: int, old: int, new: int) -> bytes:
        """The reply to `score` if the word at an address were `new`. Nothing if it is not `old`, or that breaks it."""
        machine = self.machine
        word = machine.memory[address : address + 2]
        if len(word) < 2 or int.from_bytes(word, signed=True) != old or not -(2**15) <= new < 2**15:
            return b""
        if self.score_seconds is None:
            began = time.process_time()
            self.foresee(SCORE)
            self.score_seconds = time.process_time() - began
        with mmap.mmap(-1, SCREEN_BYTES) as reply:
            if (process := os.fork()) == 0:  # Most changes are nonsense, and many hang or crash the interpreter.
                try:
                    signal.setitimer(signal.ITIMER_PROF, 0.05 + 10 * self.score_seconds)
                    word[:] = new.to_bytes(2, signed=True)
                    reply.write(machine.turn(SCORE))
                finally:
                    os._exit(0)
            os.waitpid(process, 0)
            return reply[:].rstrip(b"\0")

    def catch_up(self, lines: list[bytes]) -> None:
        """Play lines that have been played before, and so are known to fit and to end."""
        signal.setitimer(signal.ITIMER_PROF, TURN_SECONDS * len(lines))
        for line in lines:
            self.machine.turn(line)
        self.now = self.machine.snapshot()

    def mark_start(self, new_seed: int | None) -> None:
        if new_seed is not None:
            self.machine.frotz.setRng(ctypes.c_long(new_seed), 0, 0)
        self.start = self.now = self.machine.snapshot()

    def rewind(self) -> None:
        self.now = self.start
        self.machine.mend()
        self.machine.restore(self.start)

    def _answer(self, text: bytes, peek: bool) -> Answer:
        state = self.machine.state()
        if self.jericho and self.jericho.ends(text):
            state = ENDED
        score = self._score()
        if not peek or state not in (LINE, KEY):
            return state, text, score, b"", b""
        look, inventory = self._ask(b"look", state), self._ask(b"inventory", state)
        if look == inventory and self.machine.is_at_last_prompt():
            return ENDED, text, score, b"", b""
        return state, text, score, look, inventory

    def _score(self) -> int:
        if address := self.score_address:
            return int.from_bytes(self.machine.memory[address : address + 2], signed=True)
        return self.jericho.score() if self.jericho else 0

    def _keys_to_end(self, first: bytes) -> list[bytes]:
        machine = self.machine
        keys: list[bytes] = []
        signal.setitimer(signal.ITIMER_PROF, TURN_SECONDS)
        while machine.state() == KEY and len(keys) < PAUSES:
            keys.append(ENTER if keys else first)
            machine.turn(keys[-1])
        ended = machine.state() == ENDED or (machine.state() != HALTED and machine.is_at_last_prompt())
        machine.restore(self.now)
        return keys if ended else []

    def _ask(self, line: bytes, state: int) -> bytes:
        machine = self.machine
        if state == KEY:
            for _ in range(3):
                machine.turn(b"")
                if (state := machine.state()) != KEY:
                    break
        text = machine.turn(line) if state == LINE else b""
        machine.restore(self.now)
        return text
