package mazegrade;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * A javac that stays warm between submissions. It works in memory and never runs what it compiles.
 *
 * <p>A request is "parse" or "compile", and each file's number and text. The reply to "parse" is
 * each file's description. The reply to "compile" is "ok" and each class's name and bytes, or
 * "error" and the first error's file, line, message and the text of that line before it.
 */
public final class Compiler {
  private static final List<String> OPTIONS =
      List.of("-proc:none", "-implicit:none", "-nowarn", "-Xlint:none", "-g:source,lines",
              "-XDstringConcat=inline");

  public static void main(String[] arguments) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager standard = javac.getStandardFileManager(null, Locale.ROOT, null);
    standard.setLocation(StandardLocation.CLASS_PATH, List.of(new File(arguments[0])));
    standard.setLocation(StandardLocation.SOURCE_PATH, List.of());
    Wire wire = new Wire();
    while (true) {
      byte[][] request = wire.read();
      List<Source> sources = new ArrayList<>();
      for (int at = 1; at < request.length; at += 2) {
        sources.add(new Source(Wire.text(request[at]), Wire.text(request[at + 1])));
      }
      boolean onlyParses = Wire.text(request[0]).equals("parse");
      wire.write(onlyParses ? parse(javac, standard, sources) : compile(javac, standard, sources));
    }
  }

  private static List<String> parse(JavaCompiler javac, JavaFileManager standard,
                                    List<Source> sources) throws IOException {
    List<String> descriptions = new ArrayList<>();
    JavacTask task = (JavacTask)javac.getTask(Writer.nullWriter(), standard,
                                              new DiagnosticCollector<>(), OPTIONS, null, sources);
    try {
      Iterable<? extends CompilationUnitTree> units = task.parse();
      SourcePositions positions = Trees.instance(task).getSourcePositions();
      for (CompilationUnitTree unit : units) {
        String text = sources.get(descriptions.size()).text;
        descriptions.add(ParsedFile.describe(unit, positions, text));
      }
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError overwhelmed) {
      // The remaining files have no description, and compiling them says why.
    }
    return descriptions;
  }

  private static List<Object> compile(JavaCompiler javac, JavaFileManager standard,
                                      List<Source> sources) {
    Classes classes = new Classes(standard);
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try {
      if (javac.getTask(Writer.nullWriter(), classes, diagnostics, OPTIONS, null, sources).call()) {
        return classes.reply;
      }
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError overwhelmed) {
      // Reported below, like a failure with no diagnostic.
    }
    for (Diagnostic<? extends JavaFileObject> error : diagnostics.getDiagnostics()) {
      if (error.getKind() == Diagnostic.Kind.ERROR) {
        String message = error.getMessage(Locale.ROOT);
        if (error.getSource() instanceof Source source) {
          String before = source.lineBefore((int)error.getPosition());
          return List.of("error", source.number, error.getLineNumber(), message, before);
        }
        return List.of("error", "", 0, message, "");
      }
    }
    return List.of("error", "", 0, "the compiler passed its limit of stack or memory", "");
  }

  private static final class Source extends SimpleJavaFileObject {
    final String number;
    final String text;

    Source(String number, String text) {
      super(URI.create("source:///" + number + ".java"), Kind.SOURCE);
      this.number = number;
      this.text = text;
    }

    String lineBefore(int position) {
      int end = Math.max(0, Math.min(position, text.length()));
      return text.substring(text.lastIndexOf('\n', end - 1) + 1, end);
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    /** Course platforms rename files, so a public class may be in a file of any name. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return !simpleName.endsWith("-info");
    }
  }

  private static final class Classes extends ForwardingJavaFileManager<JavaFileManager> {
    final List<Object> reply = new ArrayList<>(List.of("ok"));

    Classes(JavaFileManager standard) { super(standard); }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String name,
                                               JavaFileObject.Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("class:///" + reply.size()), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              reply.add(name);
              reply.add(toByteArray());
            }
          };
        }
      };
    }
  }
}
