class Labyrinth:
    def __init__(self, lines):
        self.free = set()
        self.steps = {}
        for y, line in enumerate(lines):
            for x, ch in enumerate(line):
                if ch != "#":
                    self.free.add((x, y))
                if ch == "A":
                    self.start = (x, y)
                elif ch == "B":
                    self.goal = (x, y)

    @staticmethod
    def around(pos):
        x, y = pos
        return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]

    def flood(self):
        # spread out from the goal, one ring at a time
        ring = {self.goal}
        level = 0
        while ring:
            for pos in ring:
                self.steps[pos] = level
            self.free -= ring
            ring = {p for pos in ring for p in self.around(pos) if p in self.free}
            level += 1

    def solvable(self):
        return self.start in self.steps

    def route(self):
        result = []
        pos = self.start
        while pos != self.goal:
            for name, p in zip("LRUD", self.around(pos)):
                if self.steps.get(p) == self.steps[pos] - 1:
                    result.append(name)
                    pos = p
                    break
        return "".join(result)


height, width = [int(t) for t in input().split()]
lab = Labyrinth([input().strip() for _ in range(height)])
lab.flood()
if lab.solvable():
    moves = lab.route()
    print(f"YES\n{len(moves)}\n{moves}")
else:
    print("NO")
