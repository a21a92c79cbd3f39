"""Fast Downward, with the options that its unified-planning engine does not offer."""

from __future__ import annotations

from pathlib import Path

from up_fast_downward.fast_downward import FastDownwardPDDLPlanner

NO_INVARIANTS = ["--invariant-generation-max-candidates", "0"]
"""On a ground task, looking for invariants can take minutes where the search takes under a second."""


class FastDownward(FastDownwardPDDLPlanner):
    """Translating and searching each get so many CPU `seconds`."""

    def __init__(self, seconds: int, **search: str) -> None:
        self._limit = f"{seconds}s"
        super().__init__(
            **search, fast_downward_search_time_limit=self._limit, fast_downward_translate_options=NO_INVARIANTS
        )
        self.skip_checks = True

    def _base_cmd(self, plan_filename: str) -> list[str]:
        """Left alone, it would write the task to the current folder, where parallel runs would read each other's."""
        task = str(Path(plan_filename).with_name("task.sas"))
        return [*super()._base_cmd(plan_filename), "--sas-file", task, "--translate-time-limit", self._limit]
