/** The peer's main for a Java submission: one case from standard input. */
class Driver {
  public static void main(String[] arguments) throws Exception {
    String[] lines = new String(System.in.readAllBytes()).split("\n");
    char[][] cells = new char[lines.length - 2][];
    for (int row = 0; row < cells.length; row++) cells[row] = lines[row + 2].toCharArray();
    new Maze(cells).mazeTraversal(Integer.parseInt(lines[0]), Integer.parseInt(lines[1]));
  }
}
