public class TestMaze
    {
    static void testar (String[] linhas, int entrada)
        {
        char[][] m = new char[12][12];
        for (int i = 0; i < 12; i++)
            linhas[i].getChars (0, 12, m[i], 0);
        new Maze (m).mazeTraversal (entrada, 0);
        }

    public static void main (String[] args)
        {
        testar (new String[] {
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
            "############" }, 2);
        testar (new String[] {
            "############",
            "0000########",
            "###0########",
            "###000######",
            "#####00#####",
            "######0#000#",
            "###0000#0###",
            "###0####000#",
            "##00#000##0#",
            "##0#00#0##0#",
            "#0000##0000#",
            "############" }, 1);
        new Maze ().mazeTraversal (6, 0);
        System.exit (0);
        }
    }
