"""Asking Jericho for a game's score and ending."""

import ctypes

from . import LOWER, SCREEN_BYTES, STATUS, UPPER
from .machine import Machine


class JerichoReferee:
    """Jericho's own functions for the score and the ending of a game that it supports."""

    def __init__(self, machine: Machine, prefix: str) -> None:
        frotz = machine.frotz
        self._score, self._won, self._lost, self._clean = (
            frotz[f"{prefix}_{name}"] for name in ("get_score", "victory", "game_over", "clean_observation")
        )
        self._score.restype, self._clean.restype = ctypes.c_short, ctypes.c_char_p
        self._world = (ctypes.c_char * SCREEN_BYTES).in_dll(frotz, "world")
        # Up to version 3, Jericho's cleaning only drops the status line, which is not drawn here.
        self._cleans = machine.story[0] > 3
        self._memory, self._address = machine.memory, self._score_address(frotz)

    def _score_address(self, frotz: ctypes.CDLL) -> int:
        """Find the score's low byte, by letting Jericho read a memory in which each byte spells its own address."""
        pointer = ctypes.c_char_p.in_dll(frotz, "zmp")
        real, address = ctypes.c_size_t.in_dll(frotz, "zmp").value, 0
        for memory in (b"".join(bytes([page]) * 256 for page in range(256)), bytes(range(256)) * 256):
            pointer.value = memory
            address = address << 8 | self._score() & 0xFF
        pointer.value = real  # type: ignore[assignment]
        return address

    def score(self) -> int:
        """In most games Jericho reads only the score's low byte, and would take -10 for 246."""
        score, address = self._score(), self._address
        return score - 256 if address and 128 <= score < 256 and self._memory[address - 1] == 0xFF else score

    def ends(self, text: bytes) -> bool:
        """Show Jericho a turn's text, and ask whether the game is over."""
        text = text.translate(None, STATUS + UPPER + LOWER)
        if self._cleans:
            padded = ctypes.create_string_buffer(b"  " + text + b"\0")  # It reads and writes just outside the text.
            text = self._clean(ctypes.byref(padded, 2))
        self._world.value = text[: SCREEN_BYTES - 1]
        return bool(self._won() or self._lost())
