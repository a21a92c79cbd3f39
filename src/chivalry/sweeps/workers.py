"""Playing runs on this machine's cores, so that one that fails or dies does not stop the others."""

from __future__ import annotations

import os
import re
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from multiprocessing import Pipe, resource_tracker
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

import loky

from chivalry.core import ChivalryError
from chivalry.runs.metrics import RunResult
from chivalry.runs.running import Run
from chivalry.runs.spec import RunSpec


class Job(NamedTuple):
    spec: RunSpec
    folder: Path


class Failure(NamedTuple):
    spec: RunSpec
    error: str

    def to_json(self) -> dict[str, object]:
        spec = self.spec
        return {"game": spec.game, "start": spec.start, "agent": spec.name, "seed": spec.seed, "error": self.error}


def failure(spec: RunSpec, error: BaseException) -> Failure:
    if isinstance(error, ChivalryError):
        return Failure(spec, str(error))
    summary = f"{type(error).__name__}: {error}".removesuffix(": ")
    return Failure(spec, f"{summary}\n{''.join(traceback.format_exception(error)).rstrip()}")


def outcome_of(spec: RunSpec, result: RunResult) -> RunResult | Failure:
    """A run that its agent could not play has no figures to count."""
    return Failure(spec, result.failure) if result.failure else result


def play_job(job: Job) -> RunResult | Failure:
    try:
        with Run(job.spec) as run:
            return outcome_of(job.spec, run.play(job.folder))
    except BaseException as error:  # a user's agent can raise anything, and Ctrl-C never reaches a worker
        return failure(job.spec, error)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_locally(jobs: Sequence[Job], processes: int) -> Iterator[RunResult | Failure]:
    """Results as they come. Each thread has a pool of one process, since a pool fails all its jobs when one dies."""
    stop_signal, keep_running = Pipe(duplex=False)
    local = threading.local()

    def play(job: Job) -> RunResult | Failure:
        if not hasattr(local, "pool"):
            local.pool = loky.ProcessPoolExecutor(1, initializer=_prepare_worker, initargs=(stop_signal,))
            resource_tracker.ensure_running()  # starting it later would unblock the signal
            # The process inherits this, so that Ctrl-C is the parent's to report even while the process starts.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return local.pool.submit(play_job, job).result()
        except loky.BrokenProcessPool as error:
            del local.pool
            code = re.search(r"\((-?\d+)\)", str(error))
            return Failure(job.spec, f"its process died with exit code {code[1] if code else 'unknown'}.")

    # loky replaces a worker that has grown by 300 MB between two runs. Nothing is lost, so its warning is noise.
    warnings.filterwarnings("ignore", "A worker was restarted", module="loky")
    with ThreadPoolExecutor(processes) as threads, keep_running:
        try:
            yield from (future.result() for future in as_completed([threads.submit(play, job) for job in jobs]))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)


def _prepare_worker(stop_signal: Connection) -> None:
    """The worker ends when the parent closes its end of the pipe, or is killed."""
    os.dup2(2, 1)  # what an agent prints must not spoil --json
    sys.stdout = sys.stderr  # nor wait in a buffer, which is lost when the worker ends
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    threading.Thread(target=lambda: stop_signal.poll(None) and os._exit(1), daemon=True).start()
