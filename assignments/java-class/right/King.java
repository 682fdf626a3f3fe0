import java.util.*;

public class King {
  private final char[][] board;

  public King(char[][] board) { this.board = board; }

  public List<Cell> shortestWay() {
    int size = board.length;
    Map<Cell, Cell> cameFrom = new HashMap<>();
    cameFrom.put(new Cell(0, 0), null);
    Deque<Cell> waiting = new ArrayDeque<>(cameFrom.keySet());
    while (!waiting.isEmpty()) {
      Cell here = waiting.remove();
      for (int row = Math.max(here.row() - 1, 0); row <= here.row() + 1 && row < size; row++) {
        for (int col = Math.max(here.col() - 1, 0); col <= here.col() + 1 && col < size; col++) {
          Cell next = new Cell(row, col);
          if (board[row][col] != 'X' && !cameFrom.containsKey(next)) {
            cameFrom.put(next, here);
            waiting.add(next);
          }
        }
      }
    }
    LinkedList<Cell> way = new LinkedList<>();
    for (Cell cell = new Cell(size - 1, size - 1); cameFrom.containsKey(cell); cell = cameFrom.get(cell)) {
      way.addFirst(cell);
    }
    return way;
  }
}
