package mazegrade;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.PackageTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Lists a file's classes and methods. `syntax.rs` reads the lines. */
final class Outline extends TreeScanner<Void, String> {
  private final ParsedFile file;
  private int nodesSeen;
  final Set<String> methodNames = new HashSet<>();

  Outline(ParsedFile file) { this.file = file; }

  @Override
  public Void scan(Tree tree, String owner) {
    if (tree != null) {
      nodesSeen++;
    }
    return super.scan(tree, owner);
  }

  private void declare(String kind, Object name, Tree tree) {
    file.report(List.of(kind, name, file.start(tree), file.end(tree)));
  }

  @Override
  public Void visitPackage(PackageTree tree, String owner) {
    declare("package", tree.getPackageName(), tree);
    return null;
  }

  @Override
  public Void visitImport(ImportTree tree, String owner) {
    declare("import", tree.getQualifiedIdentifier(), tree);
    return null;
  }

  @Override
  public Void visitClass(ClassTree tree, String owner) {
    String name = tree.getSimpleName().toString();
    file.report(List.of("class", name));
    if (owner == null) {
      declare("top", name, tree);
    }
    return super.visitClass(tree, name);
  }

  @Override
  public Void visitMethod(MethodTree tree, String owner) {
    int nodesBefore = nodesSeen;
    super.visitMethod(tree, owner);
    boolean isConstructor = tree.getReturnType() == null;
    if (isConstructor || tree.getBody() == null) {
      return null;
    }
    methodNames.add(tree.getName().toString());
    boolean isStatic = tree.getModifiers().getFlags().contains(Modifier.STATIC);
    List<Object> line =
        new ArrayList<>(List.of("method", owner, tree.getName(), isStatic, tree.getReturnType(),
                                file.start(tree.getBody()) + 1, file.end(tree.getBody()) - 1,
                                nodesSeen - nodesBefore));
    for (VariableTree parameter : tree.getParameters()) {
      line.add(parameter.getType());
      line.add(parameter.getName());
    }
    file.report(line);
    return null;
  }
}
