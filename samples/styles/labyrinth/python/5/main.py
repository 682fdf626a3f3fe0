from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from typing import Deque, List, Optional


@dataclass
class Node:
    row: int
    col: int
    move: str = ""
    parent: Optional[Node] = None

    def history(self) -> str:
        letters: Deque[str] = deque()
        node = self
        while node.parent is not None:
            letters.appendleft(node.move)
            node = node.parent
        return "".join(letters)


def search(tiles: List[List[str]], root: Node) -> Optional[Node]:
    frontier: Deque[Node] = deque([root])
    tiles[root.row][root.col] = "#"
    while frontier:
        current = frontier.popleft()
        for move, d_row, d_col in [("L", 0, -1), ("U", -1, 0), ("R", 0, 1), ("D", 1, 0)]:
            row = current.row + d_row
            col = current.col + d_col
            if not (0 <= row < len(tiles) and 0 <= col < len(tiles[row])):
                continue
            if tiles[row][col] == "B":
                return Node(row, col, move, current)
            if tiles[row][col] == ".":
                tiles[row][col] = "#"
                frontier.append(Node(row, col, move, current))
    return None


def main() -> None:
    row_count = int(input().split()[0])
    tiles = [list(input().rstrip()) for _ in range(row_count)]
    root = next(Node(i, t.index("A")) for i, t in enumerate(tiles) if "A" in t)
    found = search(tiles, root)
    if found is None:
        print("NO")
    else:
        text = found.history()
        print("YES", len(text), text, sep="\n")


if __name__ == "__main__":
    main()
