public class TestMaze {
  private static final String FIGURE = """
      # # # # # # # # # # # #
      # 0 0 0 # 0 0 0 0 0 0 #
      0 0 # 0 # 0 # # # # 0 #
      # # # 0 # 0 0 0 0 # 0 #
      # 0 0 0 0 # # # 0 # 0 0
      # # # # 0 # 0 # 0 # 0 #
      # 0 0 # 0 # 0 # 0 # 0 #
      # # 0 # 0 # 0 # 0 # 0 #
      # 0 0 0 0 0 0 0 0 # 0 #
      # # # # # # 0 # # # 0 #
      # 0 0 0 0 0 0 # 0 0 0 #
      # # # # # # # # # # # #
      """;
  private static final String CLOSED = """
      # # # # # # # # # # # #
      # # # 0 0 0 # # # # 0 #
      # # 0 0 # 0 0 # # # 0 #
      # 0 0 # # # 0 # 0 0 0 #
      # 0 # # # # 0 # 0 # # #
      0 0 # # # 0 0 # 0 0 # #
      # # # # 0 0 # 0 # 0 # #
      # # # 0 0 # 0 0 0 0 0 #
      # # # 0 # # # # # # 0 #
      # # # 0 # 0 0 0 0 # 0 #
      # # # 0 0 0 # # 0 0 0 #
      # # # # # # # # # # # #
      """;

  private static Maze parse(String text) {
    return new Maze(text.lines().map(l -> l.replace(" ", "").toCharArray()).toArray(char[][]::new));
  }

  public static void main(String... args) {
    parse(FIGURE).mazeTraversal(2, 0);
    parse(CLOSED).mazeTraversal(5, 0);
    new Maze().mazeTraversal(6, 0);
  }
}
