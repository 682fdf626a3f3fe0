package mazegrade;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import java.util.List;

/** A syntax tree's places as offsets in UTF-8, and the lines that we report about it. */
final class ParsedFile {
  private final CompilationUnitTree unit;
  private final SourcePositions positions;
  private final int[] offsets;
  private final StringBuilder lines = new StringBuilder();

  private ParsedFile(CompilationUnitTree unit, SourcePositions positions, String text) {
    this.unit = unit;
    this.positions = positions;
    offsets = new int[text.length() + 1];
    for (int at = 0; at < text.length(); at++) {
      offsets[at + 1] = offsets[at] + bytesOf(text.charAt(at));
    }
  }

  /** The file's outline, and then the edits that make it call our hooks. */
  static String describe(CompilationUnitTree unit, SourcePositions positions, String text) {
    ParsedFile file = new ParsedFile(unit, positions, text);
    Outline outline = new Outline(file);
    outline.scan(unit, null);
    new HookEdits(file, outline.methodNames).scan(unit, null);
    return file.lines.toString();
  }

  private static int bytesOf(char symbol) {
    if (symbol < 0x80) {
      return 1;
    }
    return symbol < 0x800 || Character.isSurrogate(symbol) ? 2 : 3;
  }

  int start(Tree tree) { return offset(positions.getStartPosition(unit, tree)); }

  int end(Tree tree) { return offset(positions.getEndPosition(unit, tree)); }

  /** A tree with a syntax error may have no position. */
  private int offset(long position) { return position < 0 ? -1 : offsets[(int)position]; }

  void report(List<?> fields) {
    for (Object field : fields) {
      lines.append(String.valueOf(field).replace('\n', ' ')).append('\t');
    }
    lines.append('\n');
  }
}
