import java.util.Scanner;

public class Driver {
  public static void main(String[] arguments) {
    Scanner input = new Scanner(System.in);
    char[][] board = new char[input.nextInt()][];
    for (int row = 0; row < board.length; row++) {
      board[row] = input.next().toCharArray();
    }
    System.out.println(new King(board).shortestWay());
  }
}
