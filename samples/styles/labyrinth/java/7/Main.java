import java.util.*;

public class Main {
	private static class Room {
		char symbol, enteredWith;
		Room previous;
		Map<Character, Room> doors = new TreeMap<>();
	}

	private Room entrance, exit;

	private void connect(Room a, Room b, char there, char back) {
		if (a.symbol != '#' && b.symbol != '#') {
			a.doors.put(there, b);
			b.doors.put(back, a);
		}
	}

	private void load(Scanner scan) {
		Room[][] rooms = new Room[scan.nextInt()][scan.nextInt()];
		for (int i = 0; i < rooms.length; i++) {
			String text = scan.next();
			for (int j = 0; j < rooms[i].length; j++) {
				Room room = rooms[i][j] = new Room();
				room.symbol = text.charAt(j);
				if (room.symbol == 'A') entrance = room;
				if (room.symbol == 'B') exit = room;
				if (i > 0) connect(room, rooms[i - 1][j], 'U', 'D');
				if (j > 0) connect(room, rooms[i][j - 1], 'L', 'R');
			}
		}
	}

	private boolean search() {
		LinkedList<Room> waiting = new LinkedList<>(List.of(entrance));
		while (!waiting.isEmpty()) {
			Room room = waiting.removeFirst();
			for (Map.Entry<Character, Room> door : room.doors.entrySet()) {
				Room next = door.getValue();
				if (next == entrance || next.previous != null) continue;
				next.previous = room;
				next.enteredWith = door.getKey();
				waiting.addLast(next);
			}
		}
		return exit.previous != null;
	}

	public static void main(String[] args) {
		Main game = new Main();
		game.load(new Scanner(System.in));
		if (!game.search()) { System.out.println("NO"); return; }
		Stack<Character> stack = new Stack<>();
		for (Room r = game.exit; r != game.entrance; r = r.previous) stack.push(r.enteredWith);
		System.out.println("YES\n" + stack.size());
		StringBuffer moves = new StringBuffer();
		while (!stack.empty()) moves.append(stack.pop());
		System.out.println(moves);
	}
}
