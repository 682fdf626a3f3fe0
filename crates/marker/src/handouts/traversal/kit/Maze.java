public class Maze {
  /** Keeps the given maze. */
  public Maze(char[][] c) {}

  /** Keeps a random maze from mazeGenerator. */
  public Maze() {}

  /** Walks recursively from row a and column b, and prints the maze after each move. */
  public void mazeTraversal(int a, int b) {}

  /** Prints the maze, with x on each cell of the path so far. */
  public void print() {}

  /** Digs a random maze. */
  public char[][] mazeGenerator() {
    return null;
  }
}
