"""One story in Jericho's libfrotz, which is called directly."""

import ctypes
import os
import struct

from . import ENDED, HALTED, KEY, LINE, LOWER, SCREEN_BYTES, STATUS, UPPER

READ_CHAR = 246
QUIT, RESTARTED = 10, 11
"""Our own values for `emulator_halted`, which Frotz sets to 1."""
UNDO_SLOTS = 10
"""The position of this setting among the integers of `f_setup`."""

ENTER, SPACE = b"", b" "
LETTERS = tuple(bytes([letter]) for letter in b"abcdefghijklmnopqrstuvwxyz0123456789")

Procedure = ctypes.CFUNCTYPE(None)
Snapshot = tuple[bytearray, bytearray]


def view(address: int, size: int) -> memoryview:
    return memoryview((ctypes.c_char * size).from_address(address)).cast("B")


def variables_of(library: ctypes.CDLL, path: str) -> memoryview:
    """All of a loaded library's global and static variables: the part of its ELF segments that stays writable."""
    base = ctypes.c_size_t.from_address(library._handle).value  # The handle is a link_map, which begins with this.
    with open(path, "rb") as file:  # noqa: PTH123
        header = file.read(4096)
    table, size, count = struct.unpack_from("=32xQ14xHH", header)
    segments = [struct.unpack_from("=II8xQ16xQ", header, table + size * number) for number in range(count)]
    load, read_only_after_loading, writable = 1, 0x6474E552, 2
    start, end = [(at, at + length) for kind, flags, at, length in segments if kind == load and flags & writable][-1]
    start = max([start, *(at + length for kind, _, at, length in segments if kind == read_only_after_loading)])
    start -= start % 8
    return view(base + start, end - start)


class Machine:
    """One story in Frotz.

    Jericho's own `step` and snapshots miss state: the word not yet printed, keys not yet read, the windows. Ours copy
    all of the library's variables and the story's dynamic memory, which takes a few microseconds.
    """

    def __init__(self, path: str, story: bytes, seed: int) -> None:
        self.frotz = frotz = ctypes.PyDLL(path)
        self.story = story  # Frotz keeps a pointer into it.
        self.variables = variables_of(frotz, path)
        self.halted = ctypes.c_int.in_dll(frotz, "emulator_halted")
        self.opcode = ctypes.c_ubyte.in_dll(frotz, "next_opcode")
        self.window = ctypes.c_int.in_dll(frotz, "cwin")
        self.pen = ctypes.c_size_t.in_dll(frotz, "screen_buffer_ptr")
        self.page = self.pen.value
        self.screen = view(self.page, SCREEN_BYTES)
        self.line_limits: dict[int, int] = {}
        self.callbacks: list[object] = []
        self._take_over_opcodes()

        frotz.setup.restype = ctypes.c_char_p
        # Jericho wants a file to recognise. Given the real one, it would play the opening of a story that it knows.
        opening: bytes = frotz.setup(os.fsencode(__file__), seed, story, ctypes.c_size_t(len(story)))
        self.opening = opening + self._take_text()
        frotz.dumb_handle_setting(b"sf0", 0, 0)  # Timed input must not depend on the clock.
        (ctypes.c_int * (UNDO_SLOTS + 1)).in_dll(frotz, "f_setup")[UNDO_SLOTS] = 0

        size = ctypes.c_long.in_dll(frotz, "story_size").value
        memory = view(ctypes.c_size_t.in_dll(frotz, "zmp").value, size)
        dynamic_size = int.from_bytes(story[14:16])
        self.memory, self.static = memory[:dynamic_size], memory[dynamic_size:]
        self.pristine = bytes(self.static)

    def state(self) -> int:
        if self.halted.value:
            return ENDED if self.halted.value in (QUIT, RESTARTED) else HALTED
        return KEY if self.opcode.value == READ_CHAR else LINE

    def turn(self, line: bytes) -> bytes:
        """Answer the game's prompt, and run to its next one."""
        # Frotz would keep the rest of a line for later key prompts, which would then swallow other commands.
        return self._send(self._working_key(line[:1]) if self.opcode.value == READ_CHAR else line)

    def fits(self, line: bytes, now: Snapshot) -> bool:
        """Whether the buffer of the waiting prompt has room. Frotz does not check."""
        if self.opcode.value == READ_CHAR:
            return True
        prompt = self.frotz.getPC()
        if prompt not in self.line_limits:
            self.frotz.dumb_set_next_action(b"\n")
            self.frotz.zstep()
            buffer = ctypes.c_ushort.in_dll(self.frotz, "zargs").value
            self.restore(now)
            self.line_limits[prompt] = self.memory[buffer] - 1
        return len(line) <= self.line_limits[prompt]

    def is_at_last_prompt(self) -> bool:
        """Whether the prompt is the one after the ending, whatever its words: it takes no commands, and restarts."""
        now = self.snapshot()
        if self.state() == KEY:
            states = {self._try(key, now)[1] for key in (ENTER, SPACE, *LETTERS)}
            return RESTARTED in states and LINE not in states
        if self._try(b"look", now) != self._try(b"inventory", now):
            return False
        restart, yes, no = (self._try(line, now)[1] for line in (b"restart", b"yes", b"no"))
        return restart == RESTARTED or (yes, no) == (RESTARTED, ENDED)

    def snapshot(self) -> Snapshot:
        return bytearray(self.variables), bytearray(self.memory)

    def restore(self, snapshot: Snapshot) -> None:
        if self.halted.value:
            self.mend()
        self.variables[:], self.memory[:] = snapshot

    def mend(self) -> None:
        """Undo a game's writes to memory that it ought only to read."""
        self.static[:] = self.pristine

    def take_damage(self) -> bytes | None:
        """Mend that memory, and return it as it was if the game had written to it."""
        if self.pristine.startswith(self.static):  # `==` would compare a byte at a time.
            return None
        damage = bytes(self.static)
        self.mend()
        return damage

    def _send(self, line: bytes) -> bytes:
        frotz = self.frotz
        if self.window.value:
            self._write(UPPER)
        frotz.dumb_set_next_action(line + b"\n")
        frotz.zstep()
        frotz.run_free()
        return self._take_text()

    def _working_key(self, key: bytes) -> bytes:
        """The key itself, or else Enter or the space bar, at a screen that ignores every letter and waits for those."""
        now = self.snapshot()
        if (ignored := self._try(key, now))[1] != KEY:
            return key
        working = next((other for other in (ENTER, SPACE) if self._try(other, now) != ignored), None)
        return key if working is None or any(self._try(letter, now) != ignored for letter in LETTERS) else working

    def _try(self, line: bytes, now: Snapshot) -> tuple[bytes, int]:
        """What a line would print, and the state that it would leave, with a restart told from any other ending."""
        text = self._send(line)
        state = RESTARTED if self.halted.value == RESTARTED else self.state()
        self.restore(now)
        return text, state

    def _take_text(self) -> bytes:
        self.frotz.flush_buffer()
        text = bytes(self.screen[: self.pen.value - self.page])
        self.pen.value = self.page
        return text

    def _write(self, sign: bytes) -> None:
        self.frotz.flush_buffer()
        if (length := self.pen.value - self.page) < len(self.screen) - 1:
            self.screen[length] = sign[0]
            self.pen.value += 1

    def _take_over_opcodes(self) -> None:
        frotz = self.frotz

        def end() -> None:
            self.halted.value = QUIT

        def restart() -> None:
            self.halted.value = RESTARTED

        def noting_window(opcode: "ctypes._NamedFuncPointer") -> object:
            def run() -> None:
                opcode()
                self._write(UPPER if self.window.value else LOWER)

            return run

        # Jericho runs on past `quit`, and a restart would let points be earned twice.
        self._replace("op0_opcodes", 0x07, restart)
        self._replace("op0_opcodes", 0x0A, end)
        self._replace("ext_opcodes", 0x0A, lambda: frotz.store(0))  # With nothing to undo, Frotz's own crashes.
        self._replace("op0_opcodes", 0x0C, lambda: self._write(STATUS))
        self._replace("var_opcodes", 0x2B, noting_window(frotz.z_set_window))
        self._replace("var_opcodes", 0x2D, noting_window(frotz.z_erase_window))
        # Up to version 3, Frotz also draws a status line at each prompt, through the library's table of functions.
        # Where the linker has made that table read-only, the line is drawn, and `markers` takes it out.
        draw, skip = (bytes(ctypes.cast(function, ctypes.c_void_p)) for function in (frotz.z_show_status, frotz.z_nop))
        if (slot := bytes(self.variables).find(draw)) >= 0:
            self.variables[slot : slot + len(skip)] = skip

    def _replace(self, table: str, number: int, function: object) -> None:
        callback = Procedure(function)  # type: ignore[call-overload]
        self.callbacks.append(callback)
        (Procedure * (number + 1)).in_dll(self.frotz, table)[number] = callback
