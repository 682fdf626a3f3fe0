public class TestMaze {
  public static void main(String[] arguments) {
    // Walk the handout's figure, a 12 x 12 maze with no exit, and a generated maze.
  }
}
