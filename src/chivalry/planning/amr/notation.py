"""AMR without variables, which is what a sequence-to-sequence model writes (van Noord and Bos 2017).

`(s / see-01 :ARG0 (y / you) :ARG1 (p / pen :poss y))` is `see-01 :ARG0 you :ARG1 ( pen :poss you )`.
"""

from __future__ import annotations

import re
from typing import Any

import penman

from chivalry.planning.amr.facts import FRAME

TOKEN = re.compile(r'"[^"]*"|[()]|[^\s()"]+')
CONSTANT = re.compile(r'"[^"]*"|[-+]|-?[\d.]+|imperative|expressive|interrogative')
CONCEPT = re.compile(r"[^\W_][\w'-]*")


def without_variables(graph: str) -> str:
    """A node that is met again is written as its concept. Wiki links are left out."""
    tree = penman.parse(graph)
    concepts = {variable: branches[0][1] for variable, branches in tree.nodes()}

    def written(node: Any) -> str:
        if not isinstance(node, tuple):
            return concepts.get(node, node)
        parts = [f"{role} {written(child)}" for role, child in node[1][1:] if role != ":wiki"]
        return f"( {concepts[node[0]]} {' '.join(parts)} )" if parts else concepts[node[0]]

    return written(tree.node).removeprefix("( ").removesuffix(" )")


def with_variables(text: str) -> str | None:
    """The graph in PENMAN notation, or None if the text has no concept. Tokens that are out of place are skipped."""
    nodes: list[tuple[str, list[tuple[str, Any]]]] = []
    open_nodes: list[list[tuple[str, Any]]] = []
    role, opens = "", False
    for token in TOKEN.findall(text):
        if token == "(":
            opens = True
        elif token == ")":
            del open_nodes[max(1, len(open_nodes) - 1) :]
        elif re.fullmatch(r":[\w-]+", token):
            role, opens = token, False
        elif role and nodes and not opens and (leaf := _constant_or_variable(token, role, nodes)):
            edges = [(name, to[0] if isinstance(to, tuple) else to) for name, to in open_nodes[-1]]
            if (role, leaf) not in edges:
                open_nodes[-1].append((role, leaf))
            role = ""
        elif (role or not nodes) and CONCEPT.fullmatch(token):
            nodes.append((f"v{len(nodes)}", [("/", token)]))
            if open_nodes:
                open_nodes[-1].append((role, nodes[-1]))
            if opens or not open_nodes:
                open_nodes.append(nodes[-1][1])
            role, opens = "", False
    return penman.format(penman.Tree(nodes[0]), indent=None) if nodes else None


def _constant_or_variable(token: str, role: str, nodes: list[tuple[str, list[tuple[str, Any]]]]) -> str | None:
    """A thing that is named again as an argument or an owner is taken to be the same thing."""
    if CONSTANT.fullmatch(token):
        return token
    if FRAME.fullmatch(token) or not re.fullmatch(r":ARG\d|:poss|:part-of|:domain", role):
        return None
    return next((variable for variable, branches in nodes if branches[0][1] == token), None)
