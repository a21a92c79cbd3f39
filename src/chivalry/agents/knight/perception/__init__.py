"""From text to an immutable step: where the player is, what is held and seen, and what changed."""

from chivalry.agents.knight.perception.facts import TRUE, Facts, numbers
from chivalry.agents.knight.perception.phrases import Cue, Phrase, phrases
from chivalry.agents.knight.perception.reading import (
    LONGEST_TEXT,
    Reader,
    content_words,
    head,
    options,
    sentences,
    understand,
)
from chivalry.agents.knight.perception.step import Situation, Step
from chivalry.agents.knight.perception.tracker import SWITCHES, TELLING, StateTracker
from chivalry.agents.knight.perception.wordings import ASKING, is_deed, offered_wording, readings, remedy
