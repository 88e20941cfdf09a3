package questioner.runtime.compile;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.api.JavacTaskPool;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.util.Context;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileObject;
import questioner.runtime.compile.Compilation.Fault;
import questioner.runtime.compile.Compilation.Source;
import questioner.runtime.meter.Runner;
import questioner.runtime.values.Json;

/** The JDK's compiler, kept warm, reading from and writing to memory. */
public final class Javac {
  private interface Job<T> {
    T run(JavacTask task) throws IOException;
  }

  // A reused context's name table only grows.
  private static final int USES_PER_CONTEXT = 2000;
  private static final long CPU_MILLIS = 10_000;
  // These mark library classes as broken, or cut a phase short.
  private static final String SPOILING_ERRORS = "compiler\\.err\\.(cyclic|limit|cant\\.access|module).*";

  /** A third of a small compilation goes on listing the packages of the JDK's other modules. */
  private static final List<String> ONLY_THE_BASE_MODULE = List.of("--limit-modules", "java.base");
  private static final String ERRORS_FOR_WANT_OF_A_MODULE =
      "compiler\\.err\\..*(doesnt\\.exist|not\\.visible|not\\.def\\.access|cant\\.access|module).*";

  private final MemoryFiles files;
  private final List<String> options;
  private JavacTaskPool pool;
  private int uses;
  /** Whether the last task failed in a way that javac does not clean up after. */
  private boolean isSpoilt;

  public Javac(int release, String[] classPath) throws IOException {
    files = MemoryFiles.forRelease(release, classPath);
    options =
        List.of(
            "-source", "" + release, "-target", "" + release, "-proc:none", "-implicit:none", "-g", "-nowarn",
            "-Xlint:none", "-Xmaxerrs", "" + Compilation.MOST_FAULTS,
            // Linking a concatenation's call site costs more than all the calls of a grade.
            "-XDstringConcat=inline",
            // The parser would otherwise merge "a" + "b" into one literal that nobody wrote.
            "-XDallowStringFolding=false");
  }

  /** The first source's syntax tree and errors. With {@code typed}, its nodes carry their types. */
  public byte[] tree(String sourcesJson, boolean typed, int mostDepth) {
    Source[] sources = Json.read(sourcesJson, Source[].class);
    List<Fault> faults = new ArrayList<>();
    List<Object[]> nodes = new ArrayList<>();
    List<Integer> tokens = new ArrayList<>();
    Boolean finished = run(sources, faults, task -> {
      nodes.clear();
      tokens.clear();
      CompilationUnitTree unit = task.parse().iterator().next();
      if (faults.isEmpty()) {
        Context context = ((BasicJavacTask) task).getContext();
        tokens.addAll(JavaTrees.tokens(context, sources[0].text()));
      }
      if (typed) {
        task.analyze();
      }
      return JavaTrees.flatten(task, unit, mostDepth, nodes);
    });
    return Json.write(finished == null || !finished
        ? new FlatTree(List.of(), List.of(), List.of(Compilation.TOO_COMPLEX))
        : new FlatTree(nodes, tokens, faults));
  }

  /** Compiles all the sources together, and keeps the classes of the first {@code wanted}. */
  public Compilation compile(String sourcesJson, int wanted) {
    Source[] sources = Json.read(sourcesJson, Source[].class);
    List<Fault> faults = new ArrayList<>();
    Program program = run(sources, faults, task -> {
      files.keepClassesOf(Arrays.asList(sources).subList(0, wanted));
      Iterable<? extends CompilationUnitTree> units = task.parse();
      task.analyze();
      if (faults.isEmpty()) {
        List<ClassSymbol> declared = classesIn(units);
        Symtab symbols = Symtab.instance(((BasicJavacTask) task).getContext());
        task.generate();
        // The pool forgets only the classes that are still in the trees, and generating takes nested ones out.
        declared.forEach(each -> symbols.removeClass(each.packge().modle, each.flatName()));
        // A class that could not be written leaves its constant pool behind, for the next one to inherit.
        isSpoilt |= !faults.isEmpty();
      }
      return new Program(files.kept());
    });
    if (program == null) {
      return new Compilation(null, List.of(Compilation.TOO_COMPLEX));
    }
    return new Compilation(faults.isEmpty() ? program : null, faults);
  }

  private static List<ClassSymbol> classesIn(Iterable<? extends CompilationUnitTree> units) {
    List<ClassSymbol> classes = new ArrayList<>();
    new TreeScanner<Void, Void>() {
      @Override
      public Void visitClass(ClassTree tree, Void nothing) {
        Optional.ofNullable(((JCClassDecl) tree).sym).ifPresent(classes::add);
        return super.visitClass(tree, nothing);
      }
    }.scan(units, null);
    return classes;
  }

  /** Returns null if the source exhausted the compiler. */
  private <T> T run(Source[] sources, List<Fault> faults, Job<T> job) {
    T result = run(sources, faults, Stream.concat(options.stream(), ONLY_THE_BASE_MODULE.stream()).toList(), job);
    if (faults.stream().noneMatch(fault -> fault.code().matches(ERRORS_FOR_WANT_OF_A_MODULE))) {
      return result;
    }
    faults.clear();
    return run(sources, faults, options, job);
  }

  private <T> T run(Source[] sources, List<Fault> faults, List<String> chosen, Job<T> job) {
    if (uses++ % USES_PER_CONTEXT == 0 || isSpoilt) {
      pool = new JavacTaskPool(2);
      isSpoilt = false;
    }
    JavacTaskPool current = pool;
    List<JavaFileObject> units = Arrays.stream(sources).map(MemoryFiles::sourceFile).toList();
    DiagnosticListener<JavaFileObject> listener = diagnostic -> {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        faults.add(fault(diagnostic));
        isSpoilt |= diagnostic.getCode().matches(SPOILING_ERRORS);
      }
    };
    return Runner.callCompiler(CPU_MILLIS, () ->
        current.getTask(Writer.nullWriter(), files, listener, chosen, null, units, task -> {
          try {
            return job.run(task);
          } catch (IOException e) {
            throw new java.io.UncheckedIOException(e);
          }
        }));
  }

  private static Fault fault(Diagnostic<? extends JavaFileObject> diagnostic) {
    String file = diagnostic.getSource() == null ? null : diagnostic.getSource().getName();
    return new Fault(file, (int) diagnostic.getLineNumber(), diagnostic.getCode(), diagnostic.getMessage(Locale.ROOT));
  }
}
