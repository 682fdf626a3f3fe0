import java.util.ArrayList;
import java.util.Scanner;

class Maze
{
    private final String[] layout;
    private final int[][] distance;

    Maze(Scanner keyboard)
    {
        layout = new String[keyboard.nextInt()];
        distance = new int[layout.length][keyboard.nextInt()];
        for (int r = 0; r < layout.length; r++)
            layout[r] = keyboard.next();
    }

    private boolean isOpen(int r, int c)
    {
        return r >= 0 && r < layout.length && c >= 0 && c < layout[r].length() && layout[r].charAt(c) != '#';
    }

    String solve()
    {
        int[][] offsets = { {1, 0}, {0, 1}, {-1, 0}, {0, -1} };
        ArrayList<int[]> cells = new ArrayList<int[]>();
        for (int r = 0; r < layout.length; r++)
            if (layout[r].contains("A"))
                cells.add(new int[] { r, layout[r].indexOf("A"), -1, 0 });
        distance[cells.get(0)[0]][cells.get(0)[1]] = 1;
        // each entry is row, column, index of the previous entry, move
        for (int i = 0; i < cells.size(); i++)
        {
            int[] cell = cells.get(i);
            if (layout[cell[0]].charAt(cell[1]) == 'B')
            {
                char[] moves = new char[distance[cell[0]][cell[1]] - 1];
                for (int k = moves.length - 1; k >= 0; k--, cell = cells.get(cell[2]))
                    moves[k] = "DRUL".charAt(cell[3]);
                return "YES\n" + moves.length + "\n" + String.valueOf(moves);
            }
            for (int k = 0; k < offsets.length; k++)
            {
                int r = cell[0] + offsets[k][0], c = cell[1] + offsets[k][1];
                if (!isOpen(r, c) || distance[r][c] != 0)
                    continue;
                distance[r][c] = distance[cell[0]][cell[1]] + 1;
                cells.add(new int[] { r, c, i, k });
            }
        }
        return "NO";
    }
}

public class Main
{
    public static void main(String[] args)
    {
        System.out.println(new Maze(new Scanner(System.in)).solve());
    }
}
