public class TestMaze {
  static final String[][] T = {{
    "############",
    "#000#000000#",
    "00#0#0####0#",
    "###0#0000#0#",
    "#0000###0#00",
    "####0#0#0#0#",
    "#00#0#0#0#0#",
    "##0#0#0#0#0#",
    "#00000000#0#",
    "######0###0#",
    "#000000#000#",
    "############"}, {
    "############",
    "##0000000###",
    "#00#0###00##",
    "#0##0####0##",
    "##000####00#",
    "##0#######0#",
    "##0######00#",
    "#00######0##",
    "#0##########",
    "00##########",
    "############",
    "############"}};
  static final int[] S = {2, 9};

  public static void main(String[] z) throws Exception {
    for (int t = 0; t < 2; ++t) {
      char[][] g = new char[12][];
      for (int i = 0; i < 12; ++i) g[i] = T[t][i].toCharArray();
      System.out.println("Case " + (t + 1)); new Maze(g).mazeTraversal(S[t], 0);
    }
    System.out.println("Case 3"); new Maze().mazeTraversal(6, 0);
  }
}
