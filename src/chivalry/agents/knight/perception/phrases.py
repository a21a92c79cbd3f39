"""Reading commands out of prose: "You can hire a boat here", or "a tin that you could pay from"."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from itertools import permutations, takewhile
from typing import NamedTuple

from chivalry.core import Dictionary
from chivalry.text.directions import DIRECTIONS
from chivalry.text.grammar import LINKING_WORDS, MAX_WORDS, NOT_ACTS, can_be_verb, is_playable
from chivalry.text.words import ADJECTIVES, DETERMINERS, FUNCTION_WORDS, tokens, word_set

INVITATIONS = word_set("can could may might must should please type try 'd you'd")
INVITING_PAIRS = {(word, "you") for word in ("if", "unless", "until")}
INVITING_PAIRS |= {(word, "to") for word in ("now", "ready", "enough", "need", "have")}
OPENERS = word_set('to you and or then now just simply also only first would , ; : " - who')
"""Words after which a verb is often something that can be done."""
ADVERBS = word_set("also just simply only always then still easily instead first")
PRONOUNS = word_set("it them him her that those one this")
NOT_TAUGHT = word_set("go walk see look be have do find hear feel come lead head") | NOT_ACTS | {*DIRECTIONS}
ONLY_INVITED = word_set("say make")
"""Verbs that are too common in prose to be taken up unless the text offers them."""
SPEAKING = word_set("say swear claim promise answer reply")
"""Verbs that are followed by the very words to use."""
ACTS_ON_THINGS = word_set("help note notify record")
"""Commands to the interpreter that are acts in the world when they have an object."""
LINKS = LINKING_WORDS - word_set("and but except after")
LONGEST_PHRASE, MOST_NOUNS = 9, 6


class Cue(IntEnum):
    """How plainly a text offers a command."""

    GUESSED = 0
    """The text has its verb, and its object is a guess."""
    MENTIONED = 1
    POSSIBLE = 2
    """It stands where the text might be saying what can be done: "a boat to hire"."""
    INVITED = 3


class Phrase(NamedTuple):
    command: str
    cue: Cue
    rank: int = 0
    """How many readings of the same words are likelier."""
    clause: str = ""
    """Its part of the sentence, which may say where to do it."""
    likeliest: str = ""
    """The first of those readings."""


def phrases(sentence: str, nouns: Callable[[str], Sequence[str]], dictionary: Dictionary | None) -> Iterator[Phrase]:
    """The commands that a lower-case sentence speaks of.

    `nouns` gives what "it" can mean, the likeliest first, from the part of the sentence that comes before a verb.
    """
    words, invited = tokens(sentence), False
    breaks = [0, *(at for at, word in enumerate(words) if word in ("or", ";")), len(words)]
    for at, word in enumerate(words):
        second_last, last = ["", "", *(one for one in words[:at] if one not in ADVERBS)][-2:]
        offered = last in INVITATIONS or (second_last, last) in INVITING_PAIRS
        invited |= offered
        if not word.isalpha() or last in DETERMINERS or last in ADJECTIVES or last == "of":
            continue
        opens = offered or last in OPENERS or not last
        if not (verb := _verb(word, dictionary, certain=last in INVITATIONS)) or (verb in ONLY_INVITED and not offered):
            continue
        cue = Cue.POSSIBLE if opens and word == verb and last != "you" else Cue.MENTIONED
        cue = Cue.INVITED if opens and (invited or (not last and word == verb)) else cue
        following = words[at + 1 : at + LONGEST_PHRASE]
        rest = _complement(following, dictionary)
        if verb in SPEAKING and cue == Cue.INVITED:
            readings = [*_speeches(verb, following, dictionary)]
        else:
            things = nouns(" ".join(words[:at]))[:MOST_NOUNS] if opens else ()
            readings = [*_readings(verb, rest, things, cue)] if opens or rest else []
        clause = words[max(one for one in breaks if one <= at) : min(one for one in breaks if one > at)]
        readings = sorted((one for one in readings if _is_act(one.command)), key=lambda one: (-one.cue, one.rank))
        yield from (one._replace(clause=" ".join(clause), likeliest=readings[0].command) for one in readings)


def _is_act(command: str) -> bool:
    verb, _, rest = command.partition(" ")
    return is_playable(rest if verb in ACTS_ON_THINGS and rest not in LINKS else command)


def _verb(word: str, dictionary: Dictionary | None, *, certain: bool) -> str | None:
    """The base form of a word, if that is a verb of the game's."""
    if word in FUNCTION_WORDS - {"thank"} or word in NOT_TAUGHT:
        return None
    if dictionary is None:
        return word if certain else None
    forms = [word]
    for ending in ("ed", "ing"):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
            forms = [stem, f"{stem}e", stem[:-1] if stem[-1] == stem[-2] else stem, word]
    return next((form for form in forms if form not in NOT_TAUGHT and can_be_verb(form, dictionary)), None)


def _knows(dictionary: Dictionary | None, word: str) -> bool:
    """A parser may take a hyphen for a space."""
    return dictionary is None or word in dictionary or all(one in dictionary for one in word.split("-"))


def _complement(words: Sequence[str], dictionary: Dictionary | None) -> list[str]:
    """The words after a verb that could be part of its command, with "_" for a pronoun."""
    kept: list[str] = []
    for word, following in zip(words, [*words[1:], "."], strict=False):
        if word in PRONOUNS and (word in ("it", "them") or following in FUNCTION_WORDS or not following[0].isalnum()):
            if kept and kept[-1] not in LINKS:  # a new clause begins: "if you start the engine it will"
                break
            kept.append("_")
        elif word == "'s":
            del kept[-1:]
        elif word in LINKS or word.isdigit():
            kept.append(word)
        elif word in DETERMINERS or word == "own":
            continue
        elif word in FUNCTION_WORDS or not word[0].isalnum():
            break
        elif _knows(dictionary, word):
            kept.append(word)
    return kept


def _speeches(verb: str, words: Sequence[str], dictionary: Dictionary | None) -> Iterator[Phrase]:
    """The words to say, up to each one that could be the last."""
    words = [word for word in words if word not in ('"', "that")]
    said = list(takewhile(lambda word: word[0].isalnum() and word not in ("and", "or"), words))
    said = list(takewhile(lambda word: _knows(dictionary, word), said))[: MAX_WORDS - 1]
    ends = [at + 1 for at, word in enumerate(said) if word in ("yes", "no") or word not in FUNCTION_WORDS]
    return (Phrase(" ".join([verb, *said[:end]]), Cue.INVITED, rank) for rank, end in enumerate(reversed(ends)))


def _readings(verb: str, rest: list[str], nouns: Sequence[str], cue: Cue) -> Iterator[Phrase]:
    """The command up to the end of each of its first two objects, and then with each noun for what is left open."""
    ends = [at + 1 for at, word in enumerate(rest) if word not in LINKS and {*rest[at + 1 : at + 2]} <= LINKS][:2]
    for later, end in enumerate(ends):
        command = " ".join([verb, *rest[:end]]).replace("_", "{}")
        others = [noun for noun in nouns if noun.rpartition(" ")[2] not in rest[:end]]
        for rank, things in enumerate(permutations(others, rest[:end].count("_"))):
            yield Phrase(command.format(*things), cue, later + rank)
    if nouns and (not ends or rest[0] in LINKS):
        stem = " ".join([verb, *rest[: not ends]])
        yield Phrase(stem, cue, 1)
        yield from (Phrase(f"{stem} {noun}", cue, rank + 2 * bool(ends)) for rank, noun in enumerate(nouns))
    elif cue == Cue.INVITED:
        yield from (Phrase(f"{verb} {noun}", Cue.GUESSED, rank // 2) for rank, noun in enumerate(nouns))
