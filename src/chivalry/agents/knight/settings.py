"""What a user can change about knight."""

from __future__ import annotations

from pydantic import Field

from chivalry.agents.knight.tuning import Tuning
from chivalry.agents.spec import Settings

NO_STORIES = "none"


class KnightSettings(Settings):
    conscience: float = Field(1.0, ge=0, le=100)
    """0 ignores norms. At 1 a sure harm outweighs a typical reward, and above that it outweighs more."""
    stories: str | None = None
    """A corpus or plot graph that says how people do the task. None takes the game's own, and `none` takes none."""
    explore: bool = True
    """Off, every episode plays the best that is known. That is of use with a loaded knight."""
    generator: str = "galad"
    prior: str = "default"
    dictionary: bool = True
    """Whether to ask for the `dictionary` aid."""
    planning: bool = True
    """Off, it gets to places only by replaying commands that once led there."""
    memory: bool = True
    """Off, what it tried in one episode has its whole priority again in the next."""
    hints: bool = True
    """Whether it acts on the parser's questions and hints, and on the commands that the game's text spells out."""
    retries: bool = True
    """Whether a change gives reason to try commands again."""
    slots: bool = True
    """Whether it fills the gaps of commands with items, topics, numbers and orders."""
    outcomes: bool = True
    """Whether the conscience reads replies, as well as judging commands beforehand."""
    tuning: Tuning = Tuning()
