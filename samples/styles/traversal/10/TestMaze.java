public final class TestMaze {

    private enum Sample {
        FIGURE(2,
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
            "############"),
        NO_WAY_OUT(8,
            "############",
            "############",
            "##00########",
            "###0########",
            "###0########",
            "###000######",
            "#####00#####",
            "##000#00000#",
            "000#00####0#",
            "###0#0##000#",
            "#00000000###",
            "############");

        final int entry;
        final char[][] cells = new char[12][];

        Sample(final int entry, final String... rows) {
            this.entry = entry;
            java.util.Arrays.setAll(cells, i -> rows[i].toCharArray());
        }
    }

    private TestMaze() { }

    public static void main(final String[] args) {
        for (final Sample sample : Sample.values()) {
            System.out.println(sample);
            new Maze(sample.cells).mazeTraversal(sample.entry, 0);
        }
        System.out.println("GENERATED");
        new Maze().mazeTraversal(6, 0);
    }
}
