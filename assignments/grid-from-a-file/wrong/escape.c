// Wrong: its dead ends stay marked.
#include <stdio.h>

static char grid[40][64], seen[40][64];
static int rows, cols, entry;

static int escape(int row, int col) {
  if (col < 0 || grid[row][col] != ' ' || seen[row][col]) return 0;
  seen[row][col] = 1;
  grid[row][col] = 'o';
  if (row == 0 || row == rows - 1 || col == cols - 1) return 1;
  if (escape(row, col + 1) || escape(row + 1, col) || escape(row - 1, col) || escape(row, col - 1)) {
    return 1;
  }
  return 0;
}

int main(int count, char **arguments) {
  FILE *file = fopen(arguments[count - 1], "r");
  fscanf(file, "%d %d%*c", &rows, &cols);
  for (int row = 0; row < rows; row++) {
    fgets(grid[row], sizeof grid[row], file);
    if (grid[row][0] == ' ') entry = row;
  }
  if (!escape(entry, 0)) {
    puts("No way out");
    return 0;
  }
  for (int row = 0; row < rows; row++) fputs(grid[row], stdout);
}
