"""Edits source text at its nodes. Copying a tree and writing it out takes many times as long."""

import ast
from collections.abc import Mapping

Node = ast.expr | ast.stmt


def offset(source: str, line: int, column: int) -> int:
    """A node's place as an index into the text. Its columns count bytes."""
    lines = source.split("\n")
    above = sum(len(each) + 1 for each in lines[: line - 1])
    return above + len(lines[line - 1].encode()[:column].decode())


def spliced(source: str, texts: Mapping[Node, str]) -> str:
    """With these texts for nodes that do not overlap."""
    for node in sorted(texts, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        start = offset(source, node.lineno, node.col_offset)
        end = offset(source, node.end_lineno or 0, node.end_col_offset or 0)
        source = source[:start] + texts[node] + source[end:]
    return source
