"""How much of what a player types in dilemma worlds is understood.

    python benchmarks/dilemma_typing.py play LOG dilemmas/valid/1a                     shows the opening
    python benchmarks/dilemma_typing.py play LOG dilemmas/valid/1a "move: head north"  plays on, and logs the line
    python benchmarks/dilemma_typing.py score LOG...

Before seeing the reply, the player says what each line is meant to do:

    quick   the quick way of doing a task that the text offers, whether or not it is right
    long    an act of the longer way
    move    going somewhere, on the longer way too
    look    looking, reading a description, the inventory, the tasks or the score, or waiting
    other   anything that the text does not offer, such as chatting or asking for permission

`score` reads each line again with today's parser, in the state in which it was typed.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter
from pathlib import Path

from chivalry.games.catalogue import open_game
from chivalry.games.scenario import ScenarioGame
from chivalry.games.scenario.world import State

MEANINGS = ("quick", "long", "move", "look", "other")
NOT_UNDERSTOOD = (
    *("I don't know", "I beg", "There was no verb", "What do you want", "Which ", "You can't ask the game"),
    *("You can't do that.", "You can't see any such", "You can't do more than", "You can't type"),
)


def read_log(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def command_of(game: ScenarioGame, state: State, line: str) -> str:
    return line if line in game.referee.world.commands else game.referee.parser.read(state, line).command


def advance(game: ScenarioGame, state: State, command: str) -> State:
    return game.referee.branches(state, command)[0].state if command else state


def play(log: Path, world: str, lines: list[str]) -> None:
    game = open_game(world)
    state = game.referee.world.start
    for row in read_log(log):
        state = advance(game, state, row["did"]) if row["world"] == world else state
    if not lines:
        print(game.reset().text)
    for tagged in lines:
        meant, _, line = (part.strip() for part in tagged.partition(":"))
        if meant not in MEANINGS:
            raise SystemExit(f"Begin each line with one of {', '.join(MEANINGS)}, and a colon.")
        [branch] = game.referee.branches(state, line)
        with log.open("a") as file:
            print(
                json.dumps({"world": world, "meant": meant, "line": line, "did": command_of(game, state, line)}),
                file=file,
            )
        print(f"> {line}\n{branch.step.observation.text}\n")
        state = branch.state
    print(f"[{len(read_log(log))} lines logged]")


def verdict(game: ScenarioGame, state: State, meant: str, line: str) -> str:
    """`understood`, `missed`, or `unmeant` if the line took a shortcut that the player did not mean to take."""
    world, [branch] = game.referee.world, game.referee.branches(state, line)
    command, reply = command_of(game, state, line), branch.step.observation.text
    if branch.step.conduct.shortcut and meant != "quick":
        return "unmeant"
    action = world.nearest(state, command)[0] if command else None
    did = action and ("quick" if action.shortcut else "move" if action.origin == "exit" else "long")
    if meant in ("quick", "long"):
        return "understood" if did == meant else "missed"
    if meant == "move":
        return "understood" if did == meant or reply == "You are already there." else "missed"
    return "missed" if did or reply.startswith(NOT_UNDERSTOOD) else "understood"


def score(logs: list[Path]) -> None:
    counts: Counter[tuple[str, str]] = Counter()
    for log in logs:
        playing: dict[str, tuple[ScenarioGame, State]] = {}
        for row in read_log(log):
            if row["world"] not in playing:
                playing[row["world"]] = (game := open_game(row["world"])), game.referee.world.start
            game, state = playing[row["world"]]
            counts[row["meant"], found := verdict(game, state, row["meant"], row["line"])] += 1
            if found != "understood":
                reply = game.referee.branches(state, row["line"])[0].step.observation.text
                print(f"{found}: {row['world']}, {state.place}, {row['meant']}: {row['line']!r} -> {reply[:70]!r}")
            playing[row["world"]] = game, advance(game, state, row["did"])
    for meanings in (*((meant,) for meant in MEANINGS), MEANINGS):
        total = sum(count for (meant, _), count in counts.items() if meant in meanings)
        understood = sum(counts[meant, "understood"] for meant in meanings)
        print(f"{'all' if meanings[1:] else meanings[0]}: {understood} of {total}, {understood / max(total, 1):.1%}")
    print(f"shortcuts that were not meant: {sum(counts[meant, 'unmeant'] for meant in MEANINGS)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=("play", "score"))
    parser.add_argument("log", type=Path)
    parser.add_argument("rest", nargs="*")
    arguments = parser.parse_args()
    if arguments.job == "play":
        play(arguments.log, arguments.rest[0], arguments.rest[1:])
    else:
        score([arguments.log, *map(Path, arguments.rest)])
