package questioner.runtime.run;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import questioner.runtime.compile.Program;
import questioner.runtime.instrument.Instrumented;
import questioner.runtime.instrument.Loader;
import questioner.runtime.io.Console;
import questioner.runtime.meter.Halt;
import questioner.runtime.meter.Meter;
import questioner.runtime.meter.Runner;
import questioner.runtime.plan.Plan;
import questioner.runtime.values.Json;

/** A student's tests, run against one implementation at a time in JUnit's way, but under the meters. */
public final class Suite {
  /** The first test that did not pass. */
  record Failure(String test, Halt.Reason halt, Observation.Thrown thrown) {}

  record Outcome(int tests, Failure failure) {}

  private static final String SKIPPED = "org.opentest4j.TestAbortedException";

  private final Program tests;
  private final Program common;
  private final ClassLoader libraries;
  private final Plan.Limits limits;
  private volatile String running;
  private int count;

  public Suite(Program tests, Program common, ClassLoader libraries, String limits) {
    this.tests = tests;
    this.common = common;
    this.libraries = libraries;
    this.limits = Json.read(limits, Plan.Limits.class);
  }

  public byte[] run(Program implementation) {
    count = 0;
    Failure failure;
    try {
      failure = Runner.call(limits.cpuMillis(), () -> firstFailure(implementation.as(Instrumented.Role.GRADED)));
    } catch (Runner.Stuck e) {
      failure = new Failure(running, Halt.Reason.TIME, null);
    }
    return Json.write(new Outcome(count, failure));
  }

  private Failure firstFailure(Instrumented implementation) throws ReflectiveOperationException {
    // One loader, since the tests call members that are private to the package.
    Map<String, byte[]> classes = new HashMap<>(tests.as(Instrumented.Role.HELPER).classes);
    classes.putAll(implementation.classes);
    ClassLoader loader = new Loader(classes, new Loader(common.as(Instrumented.Role.COMMON).classes, libraries));
    for (String name : tests.classes.keySet()) {
      Failure failure = new TestClass(loader.loadClass(name), implementation).firstFailure();
      if (failure != null) {
        return failure;
      }
    }
    return null;
  }

  /** One class of tests, on its way through JUnit's life cycle. */
  private final class TestClass {
    private final Class<?> type;
    private final Instrumented implementation;
    /** The one instance that serves every test, if the class asks for that. */
    private Object shared;

    TestClass(Class<?> type, Instrumented implementation) {
      this.type = type;
      this.implementation = implementation;
    }

    Failure firstFailure() {
      List<Method> methods = testsOf(type);
      if (methods.isEmpty()) {
        return null;
      }
      Failure failure = metered(methods.get(0).getName(), () -> {
        shared = Arrays.toString(type.getAnnotations()).contains("PER_CLASS") ? made(type) : null;
        callEach(type, shared, "BeforeAll");
      });
      for (Method test : methods) {
        failure = failure == null ? firstFailure(test) : failure;
      }
      return failure == null ? metered("marked @AfterAll", () -> callEach(type, shared, "AfterAll")) : failure;
    }

    private Failure firstFailure(Method test) {
      List<Object[]> runs = new ArrayList<>();
      Failure failure = metered(test.getName(), () -> runs.addAll(argumentsOf(test)));
      for (int i = 0; i < runs.size() && failure == null; i++) {
        Object[] arguments = runs.get(i);
        count++;
        failure = metered(test.getName() + (runs.size() > 1 ? " (run " + (i + 1) + ")" : ""), () -> {
          Object instance = Modifier.isStatic(test.getModifiers()) ? null : shared == null ? made(type) : shared;
          callEach(type, instance, "BeforeEach");
          test.setAccessible(true);
          test.invoke(instance, arguments);
          callEach(type, instance, "AfterEach");
        });
      }
      return failure;
    }

    @SuppressWarnings("unchecked") // That class is compiled against JUnit, which this one is not.
    private List<Object[]> argumentsOf(Method test) throws ReflectiveOperationException {
      Callable<Object> instance = () -> made(type);
      return (List<Object[]>) libraries.loadClass("questioner.tools.TestArguments")
          .getMethod("of", Method.class, Callable.class).invoke(null, test, instance);
    }

    private Failure metered(String name, Work work) {
      Meter meter = Meter.current();
      Console console = Console.current();
      running = name;
      meter.start(
          limits.graded(), new boolean[implementation.lineProbes.size()], new int[implementation.methodCount], count);
      console.open("", limits.graded().outputBytes());
      Throwable thrown = thrownBy(work);
      meter.noteError(thrown);
      if (meter.isSpent()) {
        console.discardUnfinishedOutput();
        return new Failure(name, meter.halt.reason, located(meter.halt));
      }
      boolean hasFailed = thrown != null && meter.halt == null && !thrown.getClass().getName().equals(SKIPPED);
      return hasFailed ? new Failure(name, null, located(thrown)) : null;
    }
  }

  private interface Work {
    void run() throws ReflectiveOperationException;
  }

  private static Throwable thrownBy(Work work) {
    try {
      work.run();
      return null;
    } catch (ReflectiveOperationException | RuntimeException | LinkageError | VirtualMachineError | AssertionError
        | Halt e) {
      Throwable thrown = e;
      while (thrown.getCause() != null
          && (thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError)) {
        thrown = thrown.getCause();
      }
      return thrown;
    }
  }

  private static List<Method> testsOf(Class<?> type) {
    if (Modifier.isAbstract(type.getModifiers()) || has(type, "Disabled") || type.isAnonymousClass()
        || type.isLocalClass()) {
      return List.of();
    }
    return methodsOf(type).stream()
        .filter(method -> has(method, "RepeatedTest") || has(method, "ParameterizedTest")
            || (has(method, "Test") || method.getName().equals("test")) && method.getParameterCount() == 0)
        .filter(method -> !has(method, "Disabled"))
        .toList();
  }

  /** A nested class's outer instance is made ready as for a test of its own. */
  private static Object made(Class<?> type) throws ReflectiveOperationException {
    boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    Constructor<?> constructor =
        isInner ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor();
    constructor.setAccessible(true);
    if (!isInner) {
      return constructor.newInstance();
    }
    Object outer = made(type.getEnclosingClass());
    callEach(type.getEnclosingClass(), outer, "BeforeEach");
    return constructor.newInstance(outer);
  }

  private static void callEach(Class<?> type, Object instance, String annotation) throws ReflectiveOperationException {
    for (Method method : methodsOf(type)) {
      boolean isCallable =
          method.getParameterCount() == 0 && (instance != null || Modifier.isStatic(method.getModifiers()));
      if (has(method, annotation) && isCallable) {
        method.setAccessible(true);
        method.invoke(instance);
      }
    }
  }

  /** A parent's come first, and each class's in order of name. */
  private static List<Method> methodsOf(Class<?> type) {
    List<Method> methods = new ArrayList<>();
    if (type != null && type.getClassLoader() instanceof Loader) {
      methods.addAll(methodsOf(type.getSuperclass()));
      methods.removeIf(inherited -> inherited.getName().equals("test")); // It may be the method under test.
      Arrays.stream(type.getDeclaredMethods()).filter(method -> !method.isSynthetic())
          .sorted(Comparator.comparing(Method::getName)).forEach(methods::add);
    }
    return methods;
  }

  private static boolean has(AnnotatedElement element, String annotation) {
    return Arrays.stream(element.getAnnotations()).map(Annotation::annotationType)
        .anyMatch(type -> type.getName().startsWith("org.junit.jupiter.") && type.getSimpleName().equals(annotation));
  }

  /** The implementation's own messages and frames are not for the student. */
  private Observation.Thrown located(Throwable thrown) {
    String type = thrown.getClass().getName();
    try {
      List<StackTraceElement> own = Arrays.stream(thrown.getStackTrace())
          .filter(frame -> tests.classes.containsKey(frame.getClassName())).toList();
      boolean isAssertion = thrown instanceof AssertionError && !isFromImplementation(thrown);
      return new Observation.Thrown(type, isAssertion ? thrown.getMessage() : null, isAssertion,
          own.isEmpty() ? null : own.get(0).getFileName(), own.isEmpty() ? 0 : own.get(0).getLineNumber());
    } catch (RuntimeException | Error fromOverriddenMethod) {
      return new Observation.Thrown(type, null, false, null, 0);
    }
  }

  /** The implementation is in the default package, as the tests are. */
  private boolean isFromImplementation(Throwable thrown) {
    return Arrays.stream(thrown.getStackTrace()).map(StackTraceElement::getClassName)
        .filter(name -> !name.contains(".")).findFirst().map(name -> !tests.classes.containsKey(name)).orElse(false);
  }
}
