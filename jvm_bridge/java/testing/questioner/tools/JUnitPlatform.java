package questioner.tools;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.vintage.engine.VintageTestEngine;
import questioner.runtime.suite.Framework;

/** The JUnit Platform, with its engines for JUnit 5 and JUnit 4. */
public final class JUnitPlatform implements Framework {
  /** Its warnings would count as the tests' output. A logger that nothing holds forgets its level. */
  private static final Logger LOG = Logger.getLogger("org.junit");
  /** The meters bound each test, so that no verdict depends on a clock or on another thread. */
  private static final Map<String, String> SETTINGS = Map.of(
      "junit.jupiter.execution.timeout.mode", "disabled", "junit.platform.stacktrace.pruning.enabled", "false");

  private static final Launcher LAUNCHER = LauncherFactory.create(LauncherConfig.builder()
      .enableTestEngineAutoRegistration(false).enableTestExecutionListenerAutoRegistration(false)
      .enableLauncherSessionListenerAutoRegistration(false).enableLauncherDiscoveryListenerAutoRegistration(false)
      .enablePostDiscoveryFilterAutoRegistration(false)
      .addTestEngines(new JupiterTestEngine(), new VintageTestEngine()).build());

  static {
    // Most of JUnit loads on its first run, and that must not count against anyone's first test.
    LOG.setLevel(Level.OFF);
    LAUNCHER.execute(discovered(List.of(WarmUp.class)));
  }

  static final class WarmUp {
    @org.junit.jupiter.params.ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource("1")
    void fails(int number) {
      Assertions.assertEquals(0, number);
    }
  }

  public JUnitPlatform() {}

  @Override
  public void run(List<Class<?>> classes, Listener listener) {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(classes.get(0).getClassLoader());
    try {
      TestPlan plan = discovered(classes);
      if (plan.containsTests()) {
        LAUNCHER.execute(plan, new Events(plan, listener));
      } else {
        classes.stream().flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
            .filter(method -> method.getName().equals("test") && method.getParameterCount() == 0)
            .forEach(method -> runUnmarked(method, listener));
      }
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  private static TestPlan discovered(List<Class<?>> classes) {
    return LAUNCHER.discover(LauncherDiscoveryRequestBuilder.request()
        .selectors(classes.stream().map(DiscoverySelectors::selectClass).toList())
        .enableImplicitConfigurationParameters(false).configurationParameters(SETTINGS).build());
  }

  /** A method named {@code test} needs no framework. */
  private static void runUnmarked(Method method, Listener listener) {
    Test test = new Test(method.getName(), List.of(), true);
    listener.started(test);
    Throwable thrown = null;
    try {
      method.setAccessible(true);
      method.invoke(Modifier.isStatic(method.getModifiers()) ? null : made(method.getDeclaringClass()));
    } catch (ReflectiveOperationException | LinkageError e) {
      thrown = e instanceof InvocationTargetException ? e.getCause() : e;
    }
    listener.finished(test, thrown == null ? Status.PASSED : Status.FAILED, thrown);
  }

  private static Object made(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  private static final class Events implements TestExecutionListener {
    private final TestPlan plan;
    private final Listener listener;
    private final Set<TestIdentifier> reported = new HashSet<>();

    Events(TestPlan plan, Listener listener) {
      this.plan = plan;
      this.listener = listener;
    }

    @Override
    public void executionStarted(TestIdentifier test) {
      listener.started(described(test));
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
      report(test, Status.SKIPPED, null);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
      Status status = switch (result.getStatus()) {
        case SUCCESSFUL -> Status.PASSED;
        case ABORTED -> Status.SKIPPED;
        case FAILED -> Status.FAILED;
      };
      report(test, status, result.getThrowable().orElse(null));
    }

    /** JUnit says nothing of the tests in a class that is skipped. */
    private void report(TestIdentifier test, Status status, Throwable thrown) {
      if (reported.add(test)) {
        listener.finished(described(test), status, thrown);
      }
      if (status == Status.SKIPPED) {
        plan.getChildren(test).forEach(child -> report(child, status, null));
      }
    }

    private Test described(TestIdentifier test) {
      return new Test(nameOf(test), test.getTags().stream().map(TestTag::getName).toList(), test.isTest());
    }

    private String nameOf(TestIdentifier test) {
      Object source = test.getSource().orElse(null);
      if (source instanceof MethodSource method) {
        return method.getClassName().replace('$', '.') + "." + method.getMethodName();
      } else if (source instanceof ClassSource type) {
        String method = test.isTest() ? "." + test.getDisplayName().replaceFirst("\\[.*", "") : "";
        return type.getClassName().replace('$', '.') + method;
      }
      Optional<TestIdentifier> parent = plan.getParent(test);
      return parent.isPresent() ? nameOf(parent.get()) : "code";
    }
  }
}
