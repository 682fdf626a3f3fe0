// Calls the members in the order of the handout's sample program, on a new object for each maze.
// The input is, for each maze, "rows cols m n fx fy" and then its cells as digits.
//
// Or it is one field, with "rows cols fx fy answer cells" for each of many mazes. Then the answer
// is "yes" if the program gets every one right.

#include "case.h"

const off_t kMaxPrinted = 1 << 20;

static void prepare_case(const Field*, int) {}

static int** read_cells(const char* digits, int rows, int cols) {
  Uncounted ours;
  int** cells = new int*[rows];
  for (int row = 0; row < rows; row++) {
    cells[row] = new int[cols];
    for (int col = 0; col < cols; col++) {
      cells[row][col] = digits[size_t(row) * cols + col] - '0';
    }
  }
  return cells;
}

using Create = void*();
using Solve = bool(void*, int**, int, int, int, int);

static bool solves_all(Create* create, Solve* solve, const char* text) {
  int rows, cols, food_row, food_col, answer, length;
  while (sscanf(text, "%d %d %d %d %d %n", &rows, &cols, &food_row, &food_col, &answer, &length) == 5) {
    int** cells = read_cells(text + length, rows, cols);
    if (solve(create(), cells, rows, cols, food_row, food_col) != bool(answer)) return false;
    text += length + rows * cols;
  }
  return true;
}

static void run_case(void* library, const Field* input, int count) {
  auto create = entry<Create>(library, "mazegrade_create");
  auto solve = entry<Solve>(library, "mazegrade_solve");
  auto print = entry<void(void*)>(library, "mazegrade_print");
  if (count == 1) return give_answer(solves_all(create, solve, input[0].bytes) ? "yes" : "no");

  void* rat = nullptr;
  bool is_reachable = false;
  for (int at = 0; at + 1 < count; at += 2) {
    int rows, cols, m, n, food_row, food_col;
    sscanf(input[at].bytes, "%d %d %d %d %d %d", &rows, &cols, &m, &n, &food_row, &food_col);
    int** cells = read_cells(input[at + 1].bytes, rows, cols);
    rat = create();
    is_reachable = solve(rat, cells, m, n, food_row, food_col);
  }
  give_answer(is_reachable ? "yes" : "no");
  print(rat);
}
