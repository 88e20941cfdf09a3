package questioner.runtime.instrument;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import questioner.runtime.meter.Meter;
import questioner.runtime.meter.Ranges;

/** Kotlin's standard library as programs see it: with the same seeded randomness, counts and files as their own. */
public final class KotlinLibrary extends URLClassLoader {
  private static final String REWRITTEN =
      "kotlin\\.(io\\.|text\\.Regex$|ranges\\.(Int|Long)ProgressionIterator"
          + "|random\\.jdk8\\.|collections\\.CollectionsKt__CollectionsJVM).*";

  /** Null until the worker first meets Kotlin. */
  static volatile KotlinLibrary installed;

  private KotlinLibrary(URL[] jars) {
    super(jars, Meter.class.getClassLoader());
  }

  public static void install(URL[] jars) {
    installed = new KotlinLibrary(jars);
    installed.setDefaultAssertionStatus(true);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    URL location = name.matches(REWRITTEN) ? findResource(name.replace('.', '/') + ".class") : null;
    if (location == null) {
      return super.findClass(name);
    }
    try (InputStream stream = location.openStream()) {
      byte[] bytes = FileRedirects.apply(
          Instrumented.rewrite(stream.readAllBytes(), 0, type -> type.methods.forEach(KotlinLibrary::adapt)));
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private static void adapt(MethodNode method) {
    if (method.name.matches("next(Int|Long)")) {
      method.instructions.insert(Instructions.call(Ranges.class, "countNumber()V"));
    }
    Redirects.SEEDED_RANDOMNESS.apply(method);
    Redirects.STOPPABLE_PATTERNS.apply(method);
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof MethodInsnNode call && call.name.equals("current")
          && call.owner.endsWith("/ThreadLocalRandom") && method.name.equals("getImpl")) {
        method.instructions.set(call, Instructions.call(Meter.class, "random()Ljava/util/Random;"));
      }
    }
  }
}
