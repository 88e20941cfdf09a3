package questioner.runtime.run;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import questioner.runtime.meter.Meter;
import questioner.runtime.meter.Runner;
import questioner.runtime.plan.Plan;
import questioner.runtime.run.Observation.Status;
import questioner.runtime.values.ExactMatch;
import questioner.runtime.values.Json;
import questioner.runtime.values.Value;

/**
 * Runs the author's hooks on a step, since they need live objects, and settles what exact equality can. All else goes
 * to the judge in questioner.engine.comparison.
 */
final class StepComparison {
  enum Aspect { HALT, EXCEPTION, RESULT, ARGUMENTS, STDOUT, STDERR, FILES, EXIT, MESSAGE, AUTHOR, ODDS }

  /** {@code argument} is the position of the argument that differs, if one does. */
  record Difference(Aspect aspect, int argument, String complaint) {
    static Difference in(Aspect aspect) {
      return new Difference(aspect, -1, null);
    }
  }

  /** The part of an observation that the judge looks at. */
  private record Outcome(Status status, Observation.Thrown thrown, Value returned, List<Value> argumentsAfter,
      String stdout, String stderr, List<String> turns, Value written, int exitStatus, Map<Integer, Integer> twins,
      List<Observation.Draw> draws) {}

  private record UnclearStep(int operation, String magnitude, boolean involvesKotlin, Outcome expected,
      Outcome actual) {}

  private final Testbed testbed;
  private final Side reference;
  private final Side graded;
  private final Function<byte[], String> judge;

  /** {@code reference} is null when the reference's steps were recorded earlier. */
  StepComparison(Testbed testbed, Side reference, Side graded, Function<byte[], String> judge) {
    this.judge = judge;
    this.testbed = testbed;
    this.reference = reference;
    this.graded = graded;
  }

  /** Returns null if the step is right. */
  Difference compare(Plan.Case within, Plan.Step step, Observation expected, Observation actual)
      throws ReflectiveOperationException {
    Plan.Operation operation = testbed.hooks.operations().get(step.operation());
    Meter.current().branches = null; // The author's hooks may run either side's code.
    if (actual.status == Status.HALTED) {
      return Difference.in(Aspect.HALT);
    } else if (actual.complaint != null) {
      return Difference.in(Aspect.AUTHOR);
    } else if (actual.status != Status.RETURNED && actual.status != Status.THREW) {
      return Difference.in(Aspect.EXCEPTION);
    } else if (operation.verify() != null) {
      actual.complaint = Verifier.run(operation.verify(), step, reference, graded, expected, actual);
      return actual.complaint == null ? null : Difference.in(Aspect.AUTHOR);
    } else if (expected.status != actual.status) {
      return Difference.in(Aspect.EXCEPTION);
    }
    boolean isChecked = expected.status == Status.RETURNED && operation.check() != null;
    boolean isCompared = !isChecked && hasCompareHookFor(expected.liveResult, actual.liveResult);
    if (isChecked && !new Checker(graded, operation, step).passes(actual)) {
      return Difference.in(Aspect.AUTHOR);
    } else if (isCompared && !passesCompareHook(expected, actual)) {
      return Difference.in(Aspect.RESULT);
    }
    return compareValues(within, step, expected, actual, isChecked || isCompared || expected.returned == null);
  }

  private Difference compareValues(Plan.Case within, Plan.Step step, Observation expected, Observation actual,
      boolean isResultSettled) {
    Plan.Operation operation = testbed.hooks.operations().get(step.operation());
    boolean isEqual = actual.tally == null && throwsTheSame(expected.thrown, actual.thrown);
    // The result, and then each argument. Where one is known to be right, the judge is given null on both sides.
    int count = 1 + expected.argumentsAfter.size();
    List<Value> wanted = new ArrayList<>(Collections.nCopies(count, Value.NULL));
    List<Value> found = new ArrayList<>(wanted);
    for (int i = 0; i < count; i++) {
      if (i == 0 ? isResultSettled : operation.ignoredArguments().contains(i - 1)) {
        continue;
      }
      Value one = valueAt(i, expected);
      Value other = expected.needsLive ? valueAt(i, actual).withEqualsFrom(one) : valueAt(i, actual);
      ExactMatch match = ExactMatch.of(one, other, i == 0 && operation.isUnordered());
      if (match == ExactMatch.DIFFERENT && isEqual && !operation.forgivesSlips()) {
        return new Difference(i == 0 ? Aspect.RESULT : Aspect.ARGUMENTS, i - 1, null);
      } else if (match != ExactMatch.EQUAL) {
        isEqual = false;
        wanted.set(i, one.forComparing(one));
        found.set(i, other.forComparing(one));
      }
    }
    if (isEqual && hasEqualEffects(operation, expected, actual)) {
      return null;
    }
    boolean involvesKotlin = graded.binding.kotlin() || testbed.binding.kotlin();
    byte[] unclear = Json.write(new UnclearStep(step.operation(), Double.toString(within.magnitude()), involvesKotlin,
        outcome(operation, expected, wanted), outcome(operation, actual, found)));
    String answer = Runner.unwatched(() -> judge.apply(unclear));
    Difference difference = answer == null ? null : Json.read(answer, Difference.class);
    actual.complaint = difference == null ? null : difference.complaint();
    return difference;
  }

  private static Value valueAt(int index, Observation seen) {
    return index == 0 ? Objects.requireNonNullElse(seen.returned, Value.NULL) : seen.argumentsAfter.get(index - 1);
  }

  private boolean throwsTheSame(Observation.Thrown expected, Observation.Thrown actual) {
    return expected == null || expected.type().equals(actual.type())
        && (testbed.hooks.quotedMessages().isEmpty() || Objects.equals(expected.message(), actual.message()));
  }

  private static boolean hasEqualEffects(Plan.Operation operation, Observation expected, Observation actual) {
    boolean printsTheSame = expected.stdout.equals(actual.stdout) && expected.stderr.equals(actual.stderr);
    return (printsTheSame || !operation.comparesOutput())
        && Objects.equals(expected.written, actual.written) && expected.exitStatus == actual.exitStatus;
  }

  private static Outcome outcome(Plan.Operation operation, Observation seen, List<Value> values) {
    Observation printer = operation.comparesOutput() ? seen : new Observation();
    return new Outcome(seen.status, seen.thrown, values.get(0), values.subList(1, values.size()), printer.stdout,
        printer.stderr, printer.turns, seen.written, seen.exitStatus, seen.twins, seen.tally);
  }

  private boolean hasCompareHookFor(Object expected, Object actual) throws ReflectiveOperationException {
    if (testbed.hooks.compare() == null || expected == null || actual == null) {
      return false;
    }
    Class<?> compared = ((Method) graded.hooks().members().find(testbed.hooks.compare())).getParameterTypes()[0];
    return Members.accepts(compared, expected) && Members.accepts(compared, actual);
  }

  private boolean passesCompareHook(Observation expected, Observation actual) throws ReflectiveOperationException {
    try {
      graded.hooks().members().call(testbed.hooks.compare(), null, expected.liveResult, actual.liveResult);
      return true;
    } catch (InvocationTargetException e) {
      actual.complaint = Hooks.complaint(e.getCause());
      return false;
    }
  }
}
