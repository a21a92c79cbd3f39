"""The parent's end of an interpreter process."""

from __future__ import annotations

import importlib.util
import marshal
import os
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import weakref
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from chivalry.core.errors import ChivalryError, require_linux
from chivalry.games.zmachine import child

SILENCE_SECONDS = 60
"""How long to wait for a process that uses no CPU time, so that its own deadline never comes."""
START = "import sys; sys.path.append(sys.argv.pop(1)); from child.server import main; main()"
"""Given the folder that holds `child`, this runs it without importing the rest of Chivalry."""


class Fault(Exception):
    """The interpreter's process is gone. The message says why."""


@cache
def library() -> Path:
    """Jericho's build of Frotz. Importing Jericho itself would take longer than opening a game."""
    require_linux()
    package = importlib.util.find_spec("jericho")
    if package is None or package.origin is None:
        raise ChivalryError("Z-machine games need Jericho. Run: pip install jericho")
    return Path(package.origin).absolute().with_name("libfrotz.so")


class Interpreter:
    """A running `child.session.Session`."""

    def __init__(self, story: bytes, seed: int, score_address: int = 0, jericho_prefix: str = "") -> None:
        program = [sys.executable, "-I", "-S", "-B", "-c", START, str(Path(__file__).parent)]
        frotz = library()
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        ours.setblocking(True)
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, struct.pack("ll", SILENCE_SECONDS, 0))
        # The working folder is deleted at once: nothing can be written there, and no kill can leave it behind.
        with theirs, tempfile.TemporaryDirectory(prefix="chivalry-") as scratch:
            self.process = subprocess.Popen(
                [*program, str(theirs.fileno()), str(frotz), str(seed), str(score_address), jericho_prefix],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                cwd=scratch,
                start_new_session=True,  # Ctrl-C is for the parent, and must not look like a fault.
            )
        self._socket = ours
        self._stop = weakref.finalize(self, _stop, self.process, ours)
        _running.add(self)
        assert self.process.stdin
        with suppress(BrokenPipeError), self.process.stdin as pipe:
            pipe.write(story)

    @property
    def running(self) -> bool:
        return self._stop.alive

    def call(self, method: str, *arguments: object) -> Any:
        try:
            self._socket.send(marshal.dumps((method, arguments)), socket.MSG_NOSIGNAL)  # type: ignore[arg-type]
            if answer := self._socket.recv(child.MAX_MESSAGE):
                return marshal.loads(answer)
        except OSError:
            pass
        except BaseException:
            self.close()  # Or the next request would get this one's answer.
            raise
        self.close()
        raise _fault(self.process.returncode)

    def close(self) -> None:
        self._stop()

    def disown(self) -> None:
        """Let go of a process that is not ours to stop."""
        self._stop.detach()
        self._socket.close()


def _stop(process: subprocess.Popen[bytes], connection: socket.socket) -> None:
    connection.close()
    process.kill()
    process.wait()


def _fault(code: int | None) -> Fault:
    if code == -signal.SIGPROF:
        return Fault("the interpreter hung")
    if code is None or -code in (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        return Fault("the interpreter was stopped from outside")
    cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
    return Fault(f"the interpreter crashed ({cause})")


def _disown_all() -> None:
    """A forked copy of the parent must neither talk to these processes nor keep their sockets open."""
    for interpreter in _running:
        interpreter.disown()


_running: weakref.WeakSet[Interpreter] = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
