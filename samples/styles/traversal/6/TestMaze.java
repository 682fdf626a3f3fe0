public class TestMaze {

    private static final char[][] GIVEN = {
        "############".toCharArray(),
        "#000#000000#".toCharArray(),
        "00#0#0####0#".toCharArray(),
        "###0#0000#0#".toCharArray(),
        "#0000###0#00".toCharArray(),
        "####0#0#0#0#".toCharArray(),
        "#00#0#0#0#0#".toCharArray(),
        "##0#0#0#0#0#".toCharArray(),
        "#00000000#0#".toCharArray(),
        "######0###0#".toCharArray(),
        "#000000#000#".toCharArray(),
        "############".toCharArray()
    };

    private static final char[][] NO_EXIT = {
        "############".toCharArray(),
        "00##########".toCharArray(),
        "#0##########".toCharArray(),
        "#00##0######".toCharArray(),
        "##00#00#####".toCharArray(),
        "###0##0#####".toCharArray(),
        "###00#0#####".toCharArray(),
        "####0#00####".toCharArray(),
        "####0##00###".toCharArray(),
        "####00##0###".toCharArray(),
        "#####0000###".toCharArray(),
        "############".toCharArray()
    };

    private static void run(String title, Maze maze, int row) {
        System.out.println("===== " + title + " =====");
        maze.print();
        maze.mazeTraversal(row, 0);
    }

    public static void main(String[] args) {
        run("Given maze", new Maze(GIVEN), 2);
        run("My maze", new Maze(NO_EXIT), 1);
        run("Random maze", new Maze(), 6);
    }
}
