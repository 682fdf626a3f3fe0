import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.*;
import java.util.stream.*;

public class Main {
  record Step(int y, int x, String letter, Step before) {
    Stream<Step> successors() {
      return Stream.of(
          new Step(y - 1, x, "U", this),
          new Step(y + 1, x, "D", this),
          new Step(y, x - 1, "L", this),
          new Step(y, x + 1, "R", this));
    }
  }

  private static Optional<Step> explore(List<String> map) {
    int width = map.get(0).length();
    int startY = IntStream.range(0, map.size()).filter(y -> map.get(y).contains("A")).findFirst().orElseThrow();
    Set<Integer> seen = new HashSet<>();
    Queue<Step> pending = new ArrayDeque<>();
    pending.offer(new Step(startY, map.get(startY).indexOf('A'), "", null));
    while (!pending.isEmpty()) {
      Step step = pending.remove();
      if (map.get(step.y()).charAt(step.x()) == 'B') {
        return Optional.of(step);
      }
      step.successors()
          .filter(s -> s.y() >= 0 && s.y() < map.size() && s.x() >= 0 && s.x() < width)
          .filter(s -> ".B".indexOf(map.get(s.y()).charAt(s.x())) >= 0)
          .filter(s -> seen.add(s.y() * width + s.x()))
          .forEach(pending::offer);
    }
    return Optional.empty();
  }

  private static void report(Step last) {
    List<String> letters = Stream.iterate(last, s -> s.before() != null, Step::before)
        .map(Step::letter)
        .collect(Collectors.toCollection(ArrayList::new));
    Collections.reverse(letters);
    System.out.printf("YES%n%d%n%s%n", letters.size(), String.join("", letters));
  }

  public static void main(String[] args) {
    List<String> map = new BufferedReader(new InputStreamReader(System.in)).lines()
        .skip(1)
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .toList();
    explore(map).ifPresentOrElse(Main::report, () -> System.out.println("NO"));
  }
}
