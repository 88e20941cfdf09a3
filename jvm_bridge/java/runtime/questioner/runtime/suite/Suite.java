package questioner.runtime.suite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import questioner.runtime.compile.Program;
import questioner.runtime.instrument.Instrumented;
import questioner.runtime.instrument.Loader;
import questioner.runtime.io.Console;
import questioner.runtime.io.Disk;
import questioner.runtime.meter.Halt;
import questioner.runtime.meter.Line;
import questioner.runtime.meter.Meter;
import questioner.runtime.meter.Runner;
import questioner.runtime.meter.Timeouts;
import questioner.runtime.plan.Plan;
import questioner.runtime.run.TestCalls;
import questioner.runtime.suite.Framework.Status;
import questioner.runtime.suite.Framework.Test;
import questioner.runtime.values.Json;

/** Compiled tests, run against one program at a time. Each test has the budget of one call. */
public final class Suite {
  /** The place is in the tests, and the caller is where the program itself threw. */
  record Thrown(String type, String message, boolean deliberate, String file, int line, List<Line> callers) {}

  record Outcome(String name, Status status, List<String> tags, Halt.Reason halt, Thrown thrown,
      List<List<Object>> steps) {}

  private static final class Stop extends OutOfMemoryError {
    private static final long serialVersionUID = 1;
  }

  private static final int MOST_RUNS = 5000;
  private static final Test SETUP = new Test("code", List.of(), false);

  private final Program tests;
  private final ClassLoader libraries;
  private final Framework framework;
  private final Plan.Limits limits;

  public Suite(Program tests, ClassLoader libraries, String limits) throws ReflectiveOperationException {
    this.tests = tests;
    this.libraries = libraries;
    this.limits = Json.read(limits, Plan.Limits.class);
    framework = (Framework) libraries.loadClass("questioner.tools.JUnitPlatform").getConstructor().newInstance();
  }

  /** On a program that declares just what the tests were compiled against. It ends at the first failure. */
  public byte[] run(Program program, Program common) {
    Instrumented metered = program.as(Instrumented.Role.GRADED);
    return new Run(metered, true, List::of).outcomes(() -> {
      // One loader, since the tests call members that are private to the package.
      Map<String, byte[]> classes = new HashMap<>(tests.as(Instrumented.Role.HELPER).classes);
      classes.putAll(metered.classes);
      return new Loader(classes, new Loader(common.as(Instrumented.Role.COMMON).classes, libraries));
    });
  }

  /** On any program that has the question's design. */
  public byte[] run(TestCalls calls, boolean stopsAtFailure) {
    return new Run(calls.program(), stopsAtFailure, calls::takeRecorded).outcomes(() -> calls.link(tests, libraries));
  }

  private final class Run implements Framework.Listener {
    private final Instrumented program;
    private final boolean stopsAtFailure;
    private final Supplier<List<List<Object>>> recorded;
    private final boolean[] covered;
    private final int[] activations;
    private final List<Outcome> outcomes = new CopyOnWriteArrayList<>();
    private volatile Test running = SETUP;
    private boolean isOver;
    private int events;

    Run(Instrumented program, boolean stopsAtFailure, Supplier<List<List<Object>>> recorded) {
      this.program = program;
      this.stopsAtFailure = stopsAtFailure;
      this.recorded = recorded;
      covered = new boolean[program.lineProbes.size()];
      activations = new int[program.methodCount];
    }

    byte[] outcomes(Callable<ClassLoader> loader) {
      try {
        Runner.call(limits.cpuMillis(), () -> runAll(loader.call()));
      } catch (Runner.Stuck e) {
        outcomes.add(new Outcome(running.name(), Status.FAILED, running.tags(), Halt.Reason.TIME, null, List.of()));
      }
      return Json.write(Map.of("tests", outcomes));
    }

    private Void runAll(ClassLoader loader) throws ClassNotFoundException {
      List<Class<?>> classes = new ArrayList<>();
      for (String name : tests.classes.keySet()) {
        classes.add(loader.loadClass(name));
      }
      Console.current().open("", limits.graded().outputBytes());
      Disk.current().mount(Map.of());
      refill();
      try {
        framework.run(classes, this);
      } catch (RuntimeException | Error escaped) {
        if (!isOver) {
          note(running, Status.FAILED, escaped);
        }
      }
      return null;
    }

    @Override
    public void started(Test test) {
      // JUnit makes a test's object before it starts the test, so that may have spent the budget.
      if (Meter.current().isSpent() && !isOver) {
        note(test, Status.FAILED, null);
      }
      running = test;
      goOn();
    }

    @Override
    public void finished(Test test, Status status, Throwable thrown) {
      if (!isOver) {
        note(test, status, thrown);
      }
      goOn();
    }

    private void goOn() {
      Runner.leaveIfAbandoned();
      if (!isOver && events > 2 * MOST_RUNS) {
        note(running, Status.FAILED, Meter.current().stop(Halt.Reason.LINES));
        isOver = true;
      }
      if (isOver) {
        throw new Stop();
      }
      refill();
    }

    private void refill() {
      Meter.current().start(limits.graded(), covered, activations, ++events);
      Console.current().allow(limits.graded().outputBytes());
    }

    private void note(Test test, Status reported, Throwable thrown) {
      Meter meter = Meter.current();
      meter.noteError(thrown);
      Halt halt = meter.isSpent() ? meter.halt : thrown instanceof Halt own ? own : null;
      if (halt != null) {
        Console.current().discardUnfinishedOutput();
      }
      boolean hasExited = halt != null && halt.reason == Halt.Reason.EXIT;
      Status ended = thrown instanceof Timeouts.NeedsThreads ? Status.SKIPPED : reported;
      Status status = halt == null ? ended : hasExited ? Status.PASSED : Status.FAILED;
      if (test.isTest() || status == Status.FAILED) {
        Thrown described = status == Status.FAILED ? described(halt == null ? thrown : halt) : null;
        Halt.Reason reason = halt == null || hasExited ? null : halt.reason;
        outcomes.add(new Outcome(test.name(), status, test.tags(), reason, described, recorded.get()));
      }
      isOver |= stopsAtFailure && status == Status.FAILED;
    }

    /** Only the tests and their framework have a say, since the program's messages are not for their writer. */
    private Thrown described(Throwable thrown) {
      String type = thrown.getClass().getName();
      try {
        List<StackTraceElement> frames = Arrays.stream(thrown.getStackTrace())
            .filter(frame -> frame.getLineNumber() > 0)
            .filter(frame -> isOfTheTests(frame) || program.classes.containsKey(frame.getClassName())).toList();
        List<Line> inProgram =
            frames.stream().takeWhile(frame -> !isOfTheTests(frame)).limit(1).map(Run::lineOf).toList();
        Line place = frames.stream().filter(this::isOfTheTests).findFirst().map(Run::lineOf).orElse(new Line(null, 0));
        boolean isExplained = thrown instanceof AssertionError || type.startsWith("org.junit.") || frames.isEmpty();
        boolean isTheirs = isExplained && inProgram.isEmpty() && !program.classes.containsKey(type);
        return new Thrown(type, isTheirs ? thrown.getMessage() : null, isTheirs, place.file(), place.line(), inProgram);
      } catch (RuntimeException | Error fromOverriddenMethod) {
        return new Thrown(type, null, false, null, 0, List.of());
      }
    }

    private boolean isOfTheTests(StackTraceElement frame) {
      return tests.classes.containsKey(frame.getClassName());
    }

    private static Line lineOf(StackTraceElement frame) {
      return new Line(frame.getFileName(), frame.getLineNumber());
    }
  }
}
