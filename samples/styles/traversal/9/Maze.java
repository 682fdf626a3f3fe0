import java.io.*; import java.util.*;

public class Maze {
  private int size; private char[][] maze;
  private BitSet vis; private int src;

  public Maze(char[][] c) { size = (maze = c).length; }
  public Maze() { size = 12; maze = mazeGenerator(); }

  int nb(int v, int d) {
    int r = v / size + "2101".charAt(d) - '1', c = v % size + "1210".charAt(d) - '1';
    return (r | c) < 0 || r >= size || c >= size ? -1 : r * size + c;
  }
  boolean side(int v) { for (int d = 0; d < 4; ++d) if (nb(v, d) < 0) return true; return false; }
  void put(int v, char ch) { maze[v / size][v % size] = ch; print(); }

  boolean rec(int v) {
    vis.set(v); put(v, 'x');
    System.err.println("dbg v=" + v);
    if (v != src && side(v)) return true;
    for (int d = 0, u; d < 4; ++d)
      if ((u = nb(v, d)) >= 0 && !vis.get(u) && maze[u / size][u % size] != '#' && rec(u)) return true;
    put(v, '0');
    return false;
  }

  public void mazeTraversal(int a, int b) {
    vis = new BitSet();
    System.out.println(rec(src = a * size + b) ? "YES" : "NO");
  }

  public void print() {
    PrintWriter pw = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
    for (char[] r : maze) { for (char ch : r) { pw.print(ch); pw.print(' '); } pw.println(); }
    pw.println(); pw.flush();
  }

  public char[][] mazeGenerator() {
    char[][] g = new char[size][size];
    for (char[] r : g) Arrays.fill(r, '#');
    SplittableRandom rg = new SplittableRandom();
    int v = size / 2 * size; g[size / 2][0] = '0';
    for (++v; ; v = nb(v, rg.nextInt(4))) { g[v / size][v % size] = '0'; if (side(v)) return g; }
  }
}
