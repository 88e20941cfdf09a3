package questioner.runtime.suite;

import java.util.List;

/** What finds and runs tests, on the calling thread. It is compiled against JUnit, which the runtime is not. */
public interface Framework {
  enum Status { PASSED, FAILED, SKIPPED }

  /** The runs of a parameterized test share one name. {@code isTest} is false for a class or another group. */
  record Test(String name, List<String> tags, boolean isTest) {}

  /** It may end the whole run by throwing an {@code OutOfMemoryError}, which is all that JUnit does not catch. */
  interface Listener {
    void started(Test test);

    void finished(Test test, Status status, Throwable thrown);
  }

  void run(List<Class<?>> classes, Listener listener);
}
