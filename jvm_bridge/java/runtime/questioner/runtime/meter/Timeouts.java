package questioner.runtime.meter;

import java.lang.reflect.InvocationTargetException;

/** Stands in for JUnit's assertTimeout. The meter bounds a test, so that no verdict depends on a clock or a thread. */
public final class Timeouts {
  /** Ends a test that is about to start a thread, which would have no meter. */
  public static final class NeedsThreads extends Error {
    private static final long serialVersionUID = 1;
  }

  private Timeouts() {}

  public static void refuseThreads() {
    throw new NeedsThreads();
  }

  /** JUnit has the block before its message in Java, and after it in Kotlin. */
  public static Object run(Object duration, Object first, Object second, boolean isSecond, Class<?> type)
      throws Throwable {
    try {
      return type.getDeclaredMethods()[0].invoke(isSecond ? second : first);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
