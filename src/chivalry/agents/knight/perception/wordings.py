"""Other words for a step: those in which it is put to a prior, and the command that its refusal asks for."""

from __future__ import annotations

import re
from collections.abc import Iterable

from chivalry.agents.knight.perception.phrases import Cue, phrases
from chivalry.agents.knight.perception.reading import content_words, head, understand
from chivalry.agents.knight.perception.step import Step
from chivalry.agents.knight.perception.tracker import TELLING
from chivalry.core import Dictionary
from chivalry.text import parser_messages
from chivalry.text.directions import DIRECTIONS
from chivalry.text.grammar import is_idle, is_playable
from chivalry.text.sentences import split_sentences
from chivalry.text.words import word_set

ASKING = word_set("answer ask borrow buy give knock no offer order pay say search show talk tell thank wait yes")
FORCING = word_set("attack grab hit kick move pull push shake")
_ASSUMED = re.compile(r"\A\(([^()]*)\)")
"""A parser that supplies a command's object says so first: "(the apples)"."""
_IN_PASSING = re.compile(r"\b(?:taken|taking)\b", re.IGNORECASE)
_THING = r"(it|the (?:\w+ )?\w+)"
_HINDRANCES = {
    r"(?:n't|not) .*\b(?:while|when) (?:you(?: are|'re) )?(?:holding|carrying) (?:the|an?) ([\w ]+)$": "drop {thing}",
    rf"\b{_THING} (?:is (?:turned |switched )?off|(?:is not|isn't) (?:turned |switched )?on)$": "turn on {thing}",
    rf"(?:n't|not) .*\b(?:while|when|because) {_THING}(?: is|'s) open$": "close {thing}",
    r"load is too heavy|(?:holding|carrying) too m|hands are (?:too )?full|(?:n't|not) carry any ?more": "drop {spare}",
}
"""What a refusal's first sentence may say is in the way, and the command that clears it."""
_REMEDIES = {re.compile(pattern): template for pattern, template in _HINDRANCES.items()}
_NO_ATTEMPTS = ("close", "examine", "look", "read", "shut", "turn off")
"""The reply to these tells how a thing is, and not why something cannot be done."""
_ONCE_MORE = re.compile(r"\b(?:try|tried|if you \w+(?: it)?) (?:it )?(?:again|harder)\b", re.IGNORECASE)


def is_deed(command: str) -> bool:
    """Whether it is more than looking, walking or putting something down."""
    pattern = understand(command).pattern
    return not (pattern in DIRECTIONS or pattern in ("drop _", "wait") or is_idle(pattern))


def readings(step: Step) -> list[tuple[str, str]]:
    """A step as commands with their replies: as it was typed, and as a taking.

    Unless it was asked or paid for, to come by a thing is to take it, even by "read lamp".
    """
    command, reply = step.command, step.after.scene.reply
    if " " not in command and (assumed := _ASSUMED.match(reply)):
        command = f"{command} {assumed[1]}"
    found, verb = [(command, reply)], _verb(command)
    for thing in step.taken[:1] if verb != "take" else ():
        if reply.strip() == "Taken." and verb not in ASKING:  # the verb was only another word for that
            return [(f"take {thing}", reply)]
        if _IN_PASSING.search(reply[:100]):
            found.append((f"take {thing}", "Taken."))
        elif verb in FORCING or (verb not in ASKING and (head(thing) in command or len(step.reply.gist) < TELLING)):
            found.append((f"take {thing}", reply))
    return found


def offered_wording(command: str, texts: Iterable[str], dictionary: Dictionary | None) -> str | None:
    """The one command that the texts invite for the same thing: "use ivory spool" for "stitch with ivory spool".

    If they invite the command's own verb, it must have that verb. There is none if two verbs fit equally well.
    """
    said, verb = content_words(command), _verb(command)
    if verb in ASKING or not is_deed(command):
        return None
    sentences = (one for text in texts for one in split_sentences(text.lower(), punctuation=False))
    found = (one for sentence in sentences for one in phrases(sentence, lambda _: (), dictionary))
    invited = [one.command for one in found if one.cue == Cue.INVITED]
    fits = {
        one: len(said & content_words(one))
        for one in [one for one in invited if _verb(one) == verb] or invited
        if not said.isdisjoint(map(head, understand(one).objects))
    }
    closest = [one for one, shared in fits.items() if shared == max(fits.values())]
    return min(closest, key=len) if len(set(map(_verb, closest))) == 1 else None


def remedy(step: Step, spare: str = "") -> str | None:
    """The command that a refusal asks for: "You'll have to open it first". Full hands put down what is `spare`."""
    if step.moved or step.reply.unparsed:
        return None
    reply, objects = step.after.scene.reply[:200], understand(step.command).objects
    hint = parser_messages.first_hint(reply) if "first" in reply or "before" in reply else None
    shut = step.reply.gist.endswith(("closed", "shut", "n't open", "not open"))
    if not hint and shut and not step.command.startswith(("close", "examine", "shut")):
        hint = (closed := parser_messages.closed_thing(reply)) and f"open {closed}"
    for pattern, template in () if hint or step.visible or step.command.startswith(_NO_ATTEMPTS) else _REMEDIES.items():
        if found := pattern.search(step.reply.gist):
            hint = template.format(thing=found[found.lastindex or 0].removeprefix("the "), spare=spare)
    if hint and objects:
        hint = " ".join(objects[0] if word in ("it", "them") else word for word in hint.split())
    if hint and is_playable(hint) and not hint.endswith(" ") and hint != step.command:
        return hint
    return step.command if not step.visible and _ONCE_MORE.search(reply) else None


def _verb(command: str) -> str:
    return command.partition(" ")[0]
