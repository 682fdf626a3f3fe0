import java.util.*;

public class Main {
    enum Direction {
        UP(-1, 0), RIGHT(0, 1), DOWN(1, 0), LEFT(0, -1);

        final int dRow, dCol;

        Direction(int dRow, int dCol) {
            this.dRow = dRow;
            this.dCol = dCol;
        }
    }

    record Position(int row, int col) {
        Position move(Direction d, int times) {
            return new Position(row + times * d.dRow, col + times * d.dCol);
        }
    }

    public static void main(String[] args) {
        var input = new Scanner(System.in);
        int rows = input.nextInt();
        int cols = input.nextInt();
        Set<Position> unexplored = new HashSet<>();
        Deque<Position> frontier = new ArrayDeque<>();
        Position goal = null;
        for (int row = 0; row < rows; row++) {
            String line = input.next();
            for (int col = 0; col < cols; col++) {
                switch (line.charAt(col)) {
                    case 'A' -> frontier.add(new Position(row, col));
                    case 'B' -> goal = new Position(row, col);
                    case '.' -> unexplored.add(new Position(row, col));
                }
            }
        }
        unexplored.add(goal);
        Map<Position, Direction> arrivedBy = new HashMap<>();
        while (!frontier.isEmpty()) {
            Position current = frontier.removeFirst();
            for (Direction d : Direction.values()) {
                Position next = current.move(d, 1);
                if (unexplored.remove(next)) {
                    arrivedBy.put(next, d);
                    frontier.addLast(next);
                }
            }
        }
        var path = new StringBuilder();
        for (Position p = goal; arrivedBy.containsKey(p); p = p.move(arrivedBy.get(p), -1)) {
            path.append(arrivedBy.get(p).name().charAt(0));
        }
        System.out.println(path.isEmpty() ? "NO" : "YES\n" + path.length() + "\n" + path.reverse());
    }
}
