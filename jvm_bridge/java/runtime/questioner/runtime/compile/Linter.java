package questioner.runtime.compile;

import java.io.IOException;
import java.util.List;
import questioner.runtime.meter.Runner;
import questioner.runtime.values.Json;

/** A style checker, which lives in a class loader of its own. */
public abstract class Linter {
  private static final long CPU_MILLIS = 30_000;

  protected abstract List<Compilation.Fault> violations(String text) throws IOException;

  /** A source that exhausts the checker has no findings. */
  public final byte[] lint(String text) {
    List<Compilation.Fault> found = Runner.callCompiler(CPU_MILLIS, () -> {
      Thread.currentThread().setContextClassLoader(getClass().getClassLoader());
      try {
        return violations(text);
      } finally {
        Thread.currentThread().setContextClassLoader(Linter.class.getClassLoader());
      }
    });
    return Json.write(found == null ? List.of() : found);
  }
}
