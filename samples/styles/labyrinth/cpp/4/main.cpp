#include <bits/stdc++.h>

class Labyrinth {
public:
  explicit Labyrinth(std::istream& in) {
    in >> height_ >> width_;
    std::string line;
    for (int i = 0; i < height_ && in >> line; ++i) cells_ += line;
  }

  std::optional<std::string> ShortestRoute() const {
    const int start = static_cast<int>(cells_.find('A'));
    const int goal = static_cast<int>(cells_.find('B'));
    // Searching from the goal lets the route be read forwards.
    std::vector<int> next(cells_.size(), kUnseen);
    std::deque<int> open{goal};
    next[goal] = goal;
    for (; !open.empty(); open.pop_front()) {
      for (int other : Adjacent(open.front())) {
        if (cells_[other] != '#' && next[other] == kUnseen) {
          next[other] = open.front();
          open.push_back(other);
        }
      }
    }
    if (next[start] == kUnseen) return std::nullopt;
    std::string route;
    for (int at = start; at != goal; at = next[at]) route += Letter(at, next[at]);
    return route;
  }

private:
  std::vector<int> Adjacent(int id) const {
    std::vector<int> result;
    if (id >= width_) result.push_back(id - width_);
    if (id / width_ + 1 < height_) result.push_back(id + width_);
    if (id % width_ != 0) result.push_back(id - 1);
    if ((id + 1) % width_ != 0) result.push_back(id + 1);
    return result;
  }

  char Letter(int from, int to) const {
    if (from / width_ == to / width_) return to > from ? 'R' : 'L';
    return to > from ? 'D' : 'U';
  }

  static constexpr int kUnseen = -1;
  int height_ = 0, width_ = 0;
  std::string cells_;
};

int main() {
  const Labyrinth labyrinth(std::cin);
  if (auto route = labyrinth.ShortestRoute()) {
    std::cout << "YES\n" << route->size() << '\n' << *route << '\n';
  } else {
    std::cout << "NO\n";
  }
}
