"""The interpreter's process: its limits, and the loop that answers its parent.

It reads the story from standard input. Each request on its socket is a method of `Session` with arguments, and gets
one answer.
"""

import marshal
import os
import resource
import signal
import sys

from . import MAX_MESSAGE
from .machine import Machine
from .session import TURN_SECONDS, Session

OPENING_SECONDS = 10


def serve(socket: int, library: str, seed: int, score_address: int, jericho_prefix: str) -> None:
    # The deadline is in CPU time, so a busy or suspended computer causes no faults. It needs no one to enforce it,
    # and a waiting process finds its socket closed: either way, this process does not outlive its parent.
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGPROF])
    signal.setitimer(signal.ITIMER_PROF, OPENING_SECONDS)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    session = Session(Machine(library, sys.stdin.buffer.read(), seed), score_address, jericho_prefix)
    resource.setrlimit(resource.RLIMIT_NOFILE, (0, 0))  # From here on no file can be opened, whatever the game asks.
    while request := os.read(socket, MAX_MESSAGE):
        signal.setitimer(signal.ITIMER_PROF, TURN_SECONDS)
        method, arguments = marshal.loads(request)
        os.write(socket, marshal.dumps(getattr(session, method)(*arguments)))


def main() -> None:
    serve(int(sys.argv[1]), sys.argv[2], int(sys.argv[3]), int(sys.argv[4]), sys.argv[5])
    os._exit(0)
