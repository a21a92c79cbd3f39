"""The program that runs in the interpreter's process, and the values that it shares with its parent.

That process imports this folder alone, as the package `child`, so that it starts quickly. So these modules import
little: only the standard library, and each other by relative imports.
"""

LINE, KEY, ENDED, HALTED, TOO_LONG = range(5)
"""How a turn left the game: asking for a line or for a key, over, broken, or unchanged as the line would not fit."""

STATUS, UPPER, LOWER = b"\x01", b"\x02", b"\x03"
"""Written into the text where a status line was asked for, and where the game changes window."""

MAX_MESSAGE = 2**16
SCREEN_BYTES = 8192
SCORE = b"score"

Answer = tuple[int, bytes, int, bytes, bytes]
"""The state after a turn, its text, the score, and the text of `look` and `inventory`."""
