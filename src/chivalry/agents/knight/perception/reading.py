"""What knight makes of one text: a description, an inventory or a reply."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from chivalry.core import Dictionary
from chivalry.text import parser_messages
from chivalry.text.directions import DIRECTIONS
from chivalry.text.grammar import Command, parse
from chivalry.text.nouns import mentions, noun_phrases
from chivalry.text.replies import load_reply_classifier, opening
from chivalry.text.sentences import split_sentences
from chivalry.text.words import FUNCTION_WORDS, tokens, word_set

CACHED = 30_000
LONGEST_TITLE = 70
LONGEST_TEXT = 3000
NOT_THINGS = word_set("way ways time thing things side edge end moment lot bit kind sort direction exit exits hands")
NOT_THINGS |= frozenset(DIRECTIONS)

_ASIDE = re.compile(r"\([^()]*\)")
_PORTION = re.compile(r"\b(?:pair|piece|pile|quantity|set|bunch|sheet|scrap|lump|chunk|length|coil) of |\b\w+'s ")
_OF_WHAT = re.compile(r" of \w+")
_HOLDING = re.compile(
    r"you(?:'re| are)? (?:also |now )?(?:carry|hold|wear|have\b(?! been)|own\b|possess)|your inventory|inventory"
)
_CONTENTS = re.compile(r"\b(?:contains?|inside|within|in (?:your|the|it))\b")
_OPEN_QUESTION = re.compile(r"(?:how|what|why|where|wh[oi]|when)")
_EXIT = re.compile(rf"\b(?:{'|'.join(DIRECTIONS)}) (?:to|into|toward) the ([\w' -]+?)(?=[,.;]| or | and )")
_SCENERY = re.compile(r"not something you need to refer to|^that(?:'s| is)(?: not|n't) important|^that's just scenery")
_OPTION = re.compile(r"^\W{0,3}(\d)\W|\b(0) to ", re.MULTILINE)
_DIGITS = re.compile(r"\d+")
_QUESTION = re.compile(r"([^.!?\"]*)\?[\"')\]\s>]*$")


class Description(NamedTuple):
    """A place's description. `title` is empty if the text is not one."""

    title: str
    detail: str
    """The first sentence, which tells apart places of one name."""
    things: tuple[str, ...]
    dark: bool


class ParsedReply(NamedTuple):
    gist: str
    """The first sentence. What follows it is often the rest of the world going about its business."""
    form: str
    """The gist without the things that it names, which a stock reply shares with many others."""
    refused: bool
    unparsed: bool
    """Whether the parser stopped the command, so that no time passed."""
    fatal: bool
    question: str
    missing: str | None
    """The thing that it says is not here, or "" if it does not say which."""

    @property
    def too_late(self) -> bool:
        """Whether it says that the thing is done already, so that the command lacked nothing."""
        return "already" in self.gist


class Reader:
    """Reads one game's texts, most of which come again and again."""

    def __init__(self, dictionary: Dictionary | None) -> None:
        self.dictionary, self.classifier = dictionary, load_reply_classifier()
        self.things = lru_cache(CACHED)(self._things)
        self.description = lru_cache(CACHED)(self._description)
        self.held = lru_cache(CACHED)(self._held)
        self.view = lru_cache(CACHED)(_view)
        self.reply = lru_cache(CACHED)(self._reply)

    def _things(self, text: str) -> tuple[str, ...]:
        phrases = (" ".join(phrase.split()[-2:]) for phrase in noun_phrases(text[:LONGEST_TEXT], self.dictionary))
        return tuple(dict.fromkeys(phrase for phrase in phrases if head(phrase) not in NOT_THINGS))

    def _description(self, look: str) -> Description:
        title, _, rest = look.strip().partition("\n")
        dark = parser_messages.is_dark(look[:120])
        if len(title) > LONGEST_TITLE or title.rstrip("\"')] ").endswith((".", "!", "?")):
            title, rest = "", look
        return Description(title.strip("-=() "), _DIGITS.sub("#", first_sentence(rest)), self.things(look), dark)

    def _held(self, inventory: str) -> tuple[str, ...]:
        """A list names one thing a line, and may go on to describe it. A sentence can name several."""
        text = _PORTION.sub("", _ASIDE.sub(",", inventory))
        lines = [line for line in text.splitlines() if line.strip()]
        if len(lines) < 2 or not lines[0].rstrip().endswith(":"):
            sentences = split_sentences(_OF_WHAT.sub("", text).lower(), punctuation=False)
            kept = (one for one in sentences if _HOLDING.search(one) or _CONTENTS.search(one))
            return self.things(". ".join(kept))
        return tuple(dict.fromkeys(thing for line in lines[1:] for thing in self.things(line)[:1]))

    def _reply(self, text: str) -> ParsedReply:
        gist = first_sentence(opening(text))
        words = tokens(gist)
        named = {position for mention in mentions(words, self.dictionary) for position in range(*mention[1:])}
        form = " ".join(word for position, word in enumerate(words) if position not in named)
        missing = "" if _SCENERY.search(gist) else parser_messages.missing_noun(gist)
        asks = "?" in text[-12:]
        incomplete = asks and bool(parser_messages.which_options(text) or parser_messages.missing_object(text))
        unparsed = missing is not None or incomplete or parser_messages.is_parser_error(opening(text))
        refused = unparsed or self.classifier.is_failure(text)
        asked = _QUESTION.search(text[-200:].lower()) if asks and not unparsed else None
        question = " ".join(asked[1].split()) if asked else ""
        fatal = len(text) > 40 and parser_messages.is_death(text)
        question = "" if _OPEN_QUESTION.match(question) else question
        return ParsedReply(gist, form, refused, unparsed, fatal, question, missing)


def _view(look: str, inventory: str) -> tuple[str, str]:
    """Both texts without the world's news at their end. An inventory's form shows where that begins."""
    first, *rest = inventory.strip().split("\n")
    listed = first.endswith(":")
    length = 0
    for line in rest:
        plain = line.lower()
        item = line[:1].isspace() or (listed and len(line) < LONGEST_TITLE and line[-1:].isalnum())
        if not (item or _HOLDING.match(plain) or (line.endswith(":") and _CONTENTS.search(plain))):
            break
        length += 1
    news = set(rest[length:])
    lines = look.strip().split("\n")
    while len(lines) > 1 and (lines[-1] in news or not lines[-1]):
        lines.pop()
    return "\n".join(lines), "\n".join([first, *rest[:length]])


def options(reply: str) -> list[str]:
    """The numbers of a menu's choices."""
    return ["".join(groups) for groups in _OPTION.findall(reply)]


def first_sentence(text: str) -> str:
    text = " ".join(text[:240].lower().split())
    return "".join(split_sentences(text, punctuation=False)[:1])[:100]


def sentences(look: str) -> list[str]:
    """The sentences of a description, without its title and its lists."""
    lines = (line for line in look[:LONGEST_TEXT].lower().split("\n")[1:] if not line[:1].isspace())
    parts = (part.strip() for line in lines for part in split_sentences(_DIGITS.sub("#", line), punctuation=False))
    return [part for part in parts if part]


@lru_cache(CACHED)
def place_nouns(look: str) -> frozenset[str]:
    """The words that a description uses only to name this place, or one that an exit leads to."""
    title, _, body = look[:LONGEST_TEXT].lower().partition("\n")
    names = " ".join([title, *_EXIT.findall(body)])
    return frozenset(tokens(names)) - frozenset(tokens(_EXIT.sub(" ", body)))


def head(phrase: str) -> str:
    return phrase.rpartition(" ")[2]


@lru_cache(CACHED)
def content_words(text: str) -> frozenset[str]:
    return frozenset(word for word in tokens(text[:400].lower()) if len(word) > 2) - FUNCTION_WORDS


@lru_cache(CACHED)
def understand(command: str) -> Command:
    return parse(command) or Command(command)
