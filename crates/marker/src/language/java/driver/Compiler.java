package mazegrade;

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
 * <p>A request is each file's number and text. The reply is "ok" and each class's name and bytes,
 * or "error" and the first error's file, line and message.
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
      wire.write(compile(javac, standard, wire.read()));
    }
  }

  private static List<Object> compile(JavaCompiler javac, JavaFileManager standard,
                                      byte[][] request) {
    List<Source> sources = new ArrayList<>();
    for (int at = 0; at < request.length; at += 2) {
      sources.add(new Source(Wire.text(request[at]), Wire.text(request[at + 1])));
    }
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
        String file = error.getSource() instanceof Source source ? source.number : "";
        return List.of("error", file, error.getLineNumber(), error.getMessage(Locale.ROOT));
      }
    }
    return List.of("error", "", 0, "the compiler passed its limit of stack or memory");
  }

  private static final class Source extends SimpleJavaFileObject {
    final String number;
    private final String text;

    Source(String number, String text) {
      super(URI.create("source:///" + number + ".java"), Kind.SOURCE);
      this.number = number;
      this.text = text;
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
