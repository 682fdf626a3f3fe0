package mazegrade;

import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreeScanner;
import java.util.List;
import java.util.Set;

/** Finds the edits that make a student's source call `Hooks`. None changes a line or a type. */
final class HookEdits extends TreeScanner<Void, Void> {
  private static final String HOOKS = "mazegrade.Hooks";
  private final ParsedFile file;
  private final Set<String> ownMethods;

  HookEdits(ParsedFile file, Set<String> ownMethods) {
    this.file = file;
    this.ownMethods = ownMethods;
  }

  private void insert(int offset, String text) {
    file.report(List.of("edit", offset, offset, text));
  }

  private void replace(Tree tree, String text) {
    file.report(List.of("edit", file.start(tree), file.end(tree), text));
  }

  /** Passes a value through a hook. */
  private void wrap(Tree value, String hook) {
    insert(file.start(value), " " + HOOKS + "." + hook + "(");
    insert(file.end(value), ")");
  }

  /** `if ... else` fits before any body, and a `throw` leaves definite assignment as it was. */
  private void countTurns(StatementTree body) {
    insert(file.start(body), " if (" + HOOKS + ".loop()) throw null; else ");
  }

  @Override
  public Void visitWhileLoop(WhileLoopTree loop, Void unused) {
    countTurns(loop.getStatement());
    return super.visitWhileLoop(loop, null);
  }

  @Override
  public Void visitDoWhileLoop(DoWhileLoopTree loop, Void unused) {
    countTurns(loop.getStatement());
    return super.visitDoWhileLoop(loop, null);
  }

  @Override
  public Void visitEnhancedForLoop(EnhancedForLoopTree loop, Void unused) {
    countTurns(loop.getStatement());
    return super.visitEnhancedForLoop(loop, null);
  }

  @Override
  public Void visitForLoop(ForLoopTree loop, Void unused) {
    // An empty counting loop is a delay, and takes next to no time if left alone.
    boolean isDelay =
        loop.getStatement().getKind() == Tree.Kind.EMPTY_STATEMENT && !loop.getUpdate().isEmpty();
    if (!isDelay) {
      countTurns(loop.getStatement());
    }
    return super.visitForLoop(loop, null);
  }

  @Override
  public Void visitIdentifier(IdentifierTree name, Void unused) {
    if (name.getName().contentEquals("ProcessBuilder")) {
      replace(name, HOOKS + ".Builder");
    }
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree select, Void unused) {
    // `ProcessBuilder.Redirect` stays as it is.
    boolean isPlainOwner = select.getExpression() instanceof IdentifierTree;
    return isPlainOwner ? null : super.visitMemberSelect(select, null);
  }

  @Override
  public Void visitNewClass(NewClassTree creation, Void unused) {
    if (creation.getArguments().isEmpty() && creation.getClassBody() == null) {
      int closingBracket = file.end(creation) - 1;
      switch (lastName(creation.getIdentifier())) {
        case "Random", "SplittableRandom" -> insert(closingBracket, HOOKS + ".seed()");
        case "Date" -> insert(closingBracket, HOOKS + ".currentTimeMillis()");
        case "SecureRandom" -> wrap(creation, "seeded");
        default -> {}
      }
    }
    // These would reach past the streams that we give the program.
    if (creation.getArguments().size() == 1) {
      String stream = lastName(creation.getIdentifier()) + " " + creation.getArguments().get(0);
      switch (stream) {
        case "FileOutputStream FileDescriptor.out" -> replace(creation, "System.out");
        case "FileInputStream FileDescriptor.in" -> replace(creation, "System.in");
        default -> {}
      }
    }
    return super.visitNewClass(creation, null);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
    String name = lastName(call.getMethodSelect());
    ExpressionTree owner =
        call.getMethodSelect() instanceof MemberSelectTree select ? select.getExpression() : null;
    if (owner instanceof MethodInvocationTree first) {
      tameChained(first);
    }
    switch (name) {
      case "sleep", "parkNanos" -> wrapFirstArgument(call, owner, "nap");
      case "wait" -> wrapFirstArgument(call, owner, "blink");
      case "exit", "halt" -> wrapFirstArgument(call, owner, "exit");
      case "currentTimeMillis", "nanoTime" -> replaceOwner(owner, "System");
      case "showMessageDialog", "showInputDialog", "showConfirmDialog" ->
          replaceOwner(owner, "JOptionPane");
      case "exec" -> {
        boolean isVariable = owner instanceof IdentifierTree && !ownMethods.contains(name);
        if (isVariable || String.valueOf(owner).equals("Runtime.getRuntime()")) {
          replace(owner, HOOKS);
        }
      }
      default -> {}
    }
    return super.visitMethodInvocation(call, null);
  }

  /** Our stand-ins have other types, so they fit only where the result is used at once. */
  private void tameChained(MethodInvocationTree call) {
    if (call.getMethodSelect() instanceof MemberSelectTree select) {
      String name = lastName(select);
      if (name.equals("current") && lastName(select.getExpression()).equals("ThreadLocalRandom")) {
        wrap(call, "seeded");
      } else if (name.equals("console")) {
        replaceOwner(select.getExpression(), "System");
      }
    }
  }

  private void replaceOwner(ExpressionTree owner, String libraryClass) {
    if (lastName(owner).equals(libraryClass)) {
      replace(owner, HOOKS);
    }
  }

  private void wrapFirstArgument(MethodInvocationTree call, ExpressionTree owner, String hook) {
    String ownerName = lastName(owner);
    // Such as `TimeUnit.SECONDS`.
    boolean isConstant = !ownerName.isEmpty() && ownerName.equals(ownerName.toUpperCase());
    boolean isLibrary = !ownMethods.contains(lastName(call.getMethodSelect())) || isConstant ||
                        ownerName.equals("Thread") || ownerName.equals("System");
    if (isLibrary && !call.getArguments().isEmpty()) {
      wrap(call.getArguments().get(0), hook);
    }
  }

  /** The `c` of `a.b.c`. Empty for anything that is no name. */
  private static String lastName(Tree tree) {
    if (tree instanceof MemberSelectTree select) {
      return select.getIdentifier().toString();
    }
    return tree instanceof IdentifierTree name ? name.getName().toString() : "";
  }
}
