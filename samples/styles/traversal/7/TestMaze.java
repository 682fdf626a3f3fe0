public class TestMaze {
    public static void main(String[] args) {
        new Maze(figure()).mazeTraversal(2, 0);
        new Maze(withoutExit()).mazeTraversal(3, 0);
        new Maze().mazeTraversal(12 / 2, 0);
    }

    private static char[][] figure() {
        return new char[][]{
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
    }

    private static char[][] withoutExit() {
        return new char[][]{
                "############".toCharArray(),
                "###000######".toCharArray(),
                "##00#00#####".toCharArray(),
                "000###00####".toCharArray(),
                "###000#0##0#".toCharArray(),
                "#000#000##0#".toCharArray(),
                "#0########0#".toCharArray(),
                "#0#######00#".toCharArray(),
                "#00#####00##".toCharArray(),
                "##00###00###".toCharArray(),
                "###00000####".toCharArray(),
                "############".toCharArray()
        };
    }
}
