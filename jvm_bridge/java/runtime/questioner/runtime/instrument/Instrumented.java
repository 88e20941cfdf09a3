package questioner.runtime.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import questioner.runtime.meter.Line;
import questioner.runtime.meter.Meter;

/** A program's classes, rewritten for one role and ready to define in any number of loaders. */
public final class Instrumented {
  public enum Role {
    /** Graded code: its lines, branches and recursion are observed. */
    GRADED,
    /** Graded code in which a recursive call does nothing, to learn whether those calls matter. */
    WITHOUT_RECURSION,
    /** Graded code that is also charged for the work of the library calls that it makes. */
    CHARGED,
    /** Graded code whose hash tables iterate in another order, to learn whether its answers depend on that. */
    REORDERED,
    /** The reference, which also reports overflow. */
    ORACLE,
    /** The author's hooks, and anyone's tests: bounded, but free. */
    HELPER,
    /** Common code, which is as free, and reports overflow as the reference does. */
    COMMON
  }

  public final Map<String, byte[]> classes = new HashMap<>();
  public final Map<Line, Integer> lineProbes = new LinkedHashMap<>();
  public final Tracing tracing = new Tracing();
  public int methodCount = Meter.UNTRACKED + 1;

  public final Role role;

  public Instrumented(Map<String, byte[]> compiled, Role role) {
    this.role = role;
    compiled.forEach((name, bytes) -> classes.put(name, instrument(bytes)));
  }

  public List<Line> unreachedLines(boolean[] covered) {
    return lineProbes.keySet().stream().filter(line -> !covered[lineProbes.get(line)]).toList();
  }

  private byte[] instrument(byte[] original) {
    int firstMethod = methodCount;
    byte[] bytes = FileRedirects.apply(original);
    if (role == Role.WITHOUT_RECURSION) {
      bytes = rewrite(bytes, 0, type -> type.methods.forEach(this::cut));
      methodCount = firstMethod;
    }
    return rewrite(bytes, ClassReader.EXPAND_FRAMES, type -> {
      if (role == Role.HELPER) {
        TestTimeouts.remove(type);
      }
      type.methods.forEach(method -> meter(type, method));
      if (isFree()) {
        widen(type);
      }
    });
  }

  private void cut(MethodNode method) {
    int number = number(method);
    if (number != Meter.UNTRACKED && method.instructions.size() > 0) {
      Metering.cutRecursion(method, number);
    }
  }

  private void meter(ClassNode type, MethodNode method) {
    int number = number(method);
    if (method.instructions.size() == 0) {
      return;
    }
    Redirects.SEEDED_RANDOMNESS.apply(method);
    Repeatability.apply(method);
    Redirects.WHOLE_PROGRAMS.apply(method);
    Redirects.seedRandomConstructors(method);
    if (role == Role.CHARGED) {
      Charging.apply(method);
    } else if (role == Role.REORDERED) {
      Reordering.apply(type, method);
    } else if ((role == Role.ORACLE || role == Role.COMMON) && !method.name.equals("hashCode")) {
      Tracing.noteOverflow(method);
      Redirects.COUNTED_RANGES.apply(method);
    }
    Redirects.STOPPABLE_PATTERNS.apply(method);
    if (role == Role.ORACLE || role == Role.GRADED) {
      tracing.noteBranches(method, type.sourceFile);
    }
    Metering.apply(method, number, isFree() ? null : line ->
        lineProbes.computeIfAbsent(new Line(type.sourceFile, line), unseen -> lineProbes.size()));
  }

  private boolean isFree() {
    return role == Role.HELPER || role == Role.COMMON;
  }

  private int number(MethodNode method) {
    return isFree() || (method.access & ACC_BRIDGE) != 0 ? Meter.UNTRACKED : methodCount++;
  }

  /** Common code has a loader of its own, and the JVM lets no package span two loaders. */
  private static void widen(ClassNode type) {
    type.access |= ACC_PUBLIC;
    type.methods.stream().filter(method -> !method.name.equals("<clinit>"))
        .forEach(method -> method.access = widened(method.access));
    type.fields.forEach(field -> field.access = widened(field.access));
  }

  private static int widened(int access) {
    return (access & ACC_PRIVATE) != 0 ? access : access & ~ACC_PROTECTED | ACC_PUBLIC;
  }

  static byte[] rewrite(byte[] bytes, int readerFlags, Consumer<ClassNode> change) {
    ClassNode type = Instructions.read(bytes, readerFlags);
    change.accept(type);
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }
}
