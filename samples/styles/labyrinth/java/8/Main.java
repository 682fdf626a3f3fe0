import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

public class Main {
    private static final String LETTERS = "RLDU";
    private static char[] field;
    private static int[] shift;

    /** Writes into every reached square the letter that leads towards B. */
    private static boolean wave(int start, int finish) {
        List<Integer> layer = List.of(finish);
        while (!layer.isEmpty() && field[start] == 'A') {
            List<Integer> nextLayer = new ArrayList<>();
            for (int square : layer) {
                for (int i = 0; i < shift.length; i++) {
                    int source = square - shift[i];
                    if (field[source] == '.' || field[source] == 'A') {
                        field[source] = LETTERS.charAt(i);
                        nextLayer.add(source);
                    }
                }
            }
            layer = nextLayer;
        }
        return field[start] != 'A';
    }

    public static void main(String[] args) throws IOException {
        String[] words = new String(System.in.readAllBytes()).trim().split("\\s+");
        int stride = Integer.parseInt(words[1]) + 1;
        StringBuilder all = new StringBuilder("#".repeat(stride));
        for (int i = 2; i < words.length; i++) {
            all.append(words[i]).append('#');
        }
        all.append("#".repeat(stride));
        field = all.toString().toCharArray();
        shift = new int[]{1, -1, stride, -stride};

        int at = all.indexOf("A");
        if (wave(at, all.indexOf("B"))) {
            StringBuilder route = new StringBuilder();
            do {
                route.append(field[at]);
                at += shift[LETTERS.indexOf(field[at])];
            } while (field[at] != 'B');
            System.out.println("YES");
            System.out.println(route.length());
            System.out.println(route.toString());
        }
        else {
            System.out.println("NO");
        }
    }
}
