#include <memory>
#include <optional>
#include <stack>

struct node final {
  int x, y, dir{0};
  constexpr node(int i, int j) noexcept : x{i}, y{j} {}
};

class RatInMaze final {
 public:
  auto get_maze(int** mz, int m, int n) -> void;
  auto get_food_coordinate(int X, int Y) noexcept -> void { fx = X, fy = Y; }
  [[nodiscard]] auto isReachable() -> bool;
  auto print_visited() const -> void;

 private:
  template <class T>
  struct Storage {
    std::unique_ptr<T[]> cells;
    std::unique_ptr<T*[]> rows;
    auto reset(int r, int c) -> T** {
      cells = std::make_unique<T[]>(r * c);
      rows = std::make_unique<T*[]>(r);
      for (auto k = 0; k < r; ++k) rows[k] = &cells[k * c];
      return rows.get();
    }
  };
  auto next(node& from) const -> std::optional<node>;

  int fx{}, fy{}, m{}, n{};
  bool** visited{nullptr};
  int** maze{nullptr};
  Storage<bool> visited_owner;
  Storage<int> maze_owner;
  std::stack<node> trail;
};

#include <algorithm>
#include <array>
#include <iostream>
#include <utility>

namespace {
constexpr std::array<std::pair<int, int>, 4> kSteps{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
}

auto RatInMaze::get_maze(int** mz, int rows, int cols) -> void {
  m = rows;
  n = cols;
  maze = maze_owner.reset(m, n);
  visited = visited_owner.reset(m, n);
  for (auto r = 0; r < m; ++r) std::copy_n(mz[r], n, maze[r]);
}

auto RatInMaze::next(node& from) const -> std::optional<node> {
  const auto is_free = [this](int r, int c) {
    return 0 <= r and r < m and 0 <= c and c < n and maze[r][c] and not visited[r][c];
  };
  while (from.dir < 4) {
    const auto [dr, dc] = kSteps[from.dir++];
    if (is_free(from.x + dr, from.y + dc)) return node{from.x + dr, from.y + dc};
  }
  return std::nullopt;
}

auto RatInMaze::isReachable() -> bool {
  trail = {};
  std::fill_n(visited[0], m * n, false);
  if (not maze[0][0]) return false;
  trail.emplace(0, 0);
  visited[0][0] = true;
  while (not trail.empty()) {
    if (auto& top = trail.top(); top.x == fx and top.y == fy) {
      return true;
    } else if (auto step = next(top)) {
      visited[step->x][step->y] = true;
      trail.push(*step);
    } else {
      trail.pop();
    }
  }
  return false;
}

auto RatInMaze::print_visited() const -> void {
  for (auto r = 0; r < m; ++r) {
    std::for_each(visited[r], visited[r] + n, [](bool v) { std::cout << std::boolalpha << v << ' '; });
    std::cout << '\n';
  }
}
