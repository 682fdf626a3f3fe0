public class Maze {

	private int size;
	private char[][] maze;
	private int paso;

	public Maze(char[][] c) {
		super();
		this.size = c.length;
		this.maze = c;
	}

	public Maze() {
		super();
		this.size = 12;
		this.maze = this.mazeGenerator();
	}

	public void mazeTraversal(int a, int b) {
		paso = 0;
		if (buscar(a, b)) {
			System.out.println("Salida encontrada");
		} else {
			System.out.println("No hay salida");
		}
	}

	private boolean buscar(int fila, int col) {
		boolean exito = false;
		if (fila >= 0 && fila < size && col >= 0 && col < size && maze[fila][col] == '0') {
			maze[fila][col] = 'x';
			paso++;
			print();
			exito = paso > 1 && borde(fila, col);
			if (!exito) exito = buscar(fila + 1, col);
			if (!exito) exito = buscar(fila, col + 1);
			if (!exito) exito = buscar(fila - 1, col);
			if (!exito) exito = buscar(fila, col - 1);
			if (!exito) {
				maze[fila][col] = 'v';
				print();
			}
		}
		return exito;
	}

	private boolean borde(int fila, int col) {
		return fila * col == 0 || fila == size - 1 || col == size - 1;
	}

	public void print() {
		String raya = "+";
		for (int i = 0; i < size; i++) raya += "---+";
		System.out.println(raya);
		for (int i = 0; i < size; i++) {
			System.out.print("|");
			for (int j = 0; j < size; j++) {
				System.out.print(" " + (maze[i][j] == 'v' ? '0' : maze[i][j]) + " |");
			}
			System.out.println("\n" + raya);
		}
		System.out.println();
	}

	public char[][] mazeGenerator() {
		char[][] lab = new char[size][size];
		for (int i = 0; i < size; i++) {
			for (int j = 0; j < size; j++) {
				lab[i][j] = '#';
			}
		}
		int fila = size / 2, col = 0;
		lab[fila][col] = '0';
		lab[fila][++col] = '0';
		while (!borde(fila, col)) {
			double azar = Math.random();
			if (azar < 0.25) lab[++fila][col] = '0';
			else if (azar < 0.5) lab[fila][++col] = '0';
			else if (azar < 0.75) lab[--fila][col] = '0';
			else lab[fila][--col] = '0';
		}
		return lab;
	}

}
