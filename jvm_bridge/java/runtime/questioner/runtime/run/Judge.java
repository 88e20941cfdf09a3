package questioner.runtime.run;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import questioner.runtime.meter.Halt;
import questioner.runtime.meter.Meter;
import questioner.runtime.run.Observation.Status;
import questioner.runtime.values.Value;

/** Finds the first way in which a step differs from the reference's. */
final class Judge {
  enum Aspect { HALT, EXCEPTION, RESULT, ARGUMENTS, STDOUT, STDERR, FILES, EXIT, MESSAGE, AUTHOR, ODDS }

  /** {@code argument} is the position of the argument that differs, if one does. */
  record Difference(Aspect aspect, int argument) {}

  private final Testbed testbed;
  private final Side reference;
  private final Side graded;

  /** {@code reference} is null when the reference's steps were recorded earlier. */
  Judge(Testbed testbed, Side reference, Side graded) {
    this.testbed = testbed;
    this.reference = reference;
    this.graded = graded;
  }

  static String complaint(Throwable thrown) {
    return thrown.getMessage() == null ? "" : thrown.getMessage();
  }

  Difference compare(Plan.Case within, Plan.Step step, Observation expected, Observation actual)
      throws ReflectiveOperationException {
    Plan.Operation operation = testbed.hooks.operations().get(step.operation());
    Meter.current().branches = null; // The author's hooks may run either side's code.
    if (actual.status == Status.HALTED) {
      return of(Aspect.HALT);
    } else if (actual.complaint != null) {
      return of(Aspect.AUTHOR);
    } else if (actual.status != Status.RETURNED && actual.status != Status.THREW) {
      return of(Aspect.EXCEPTION);
    } else if (operation.verify() != null) {
      actual.complaint = Verifier.run(operation.verify(), step, reference, graded, expected, actual);
      return actual.complaint == null ? null : of(Aspect.AUTHOR);
    } else if (expected.status != actual.status
        || expected.status == Status.THREW && !sameException(expected, actual)) {
      return of(Aspect.EXCEPTION);
    } else if (expected.status == Status.THREW && !sameMessage(expected.thrown.message(), actual.thrown.message())) {
      return of(Aspect.MESSAGE);
    } else if (expected.status == Status.RETURNED && operation.check() != null) {
      for (Observation draw : actual.draws == null ? List.of(actual) : actual.draws) {
        if (!passes(operation, step, draw)) {
          actual.returned = draw.returned;
          actual.argumentsAfter = draw.argumentsAfter;
          return of(Aspect.AUTHOR);
        }
      }
      actual.complaint = expected.tally == null ? null : expected.tally.complaintAbout(actual.tally);
      if (actual.complaint != null) {
        return of(Aspect.ODDS);
      }
    }
    Equivalence equivalence = new Equivalence(testbed.comparison, within.magnitude(), expected.twins);
    return compareValues(equivalence, operation, expected, actual);
  }

  /** The check is given inputs of its own, since the call may have changed those that it had. */
  private boolean passes(Plan.Operation operation, Plan.Step step, Observation actual)
      throws ReflectiveOperationException {
    Object answer = actual.liveResult;
    if (graded.binding.operations().get(step.operation()).descriptor().endsWith(")V")) {
      List<Integer> changed = operation.ignoredArguments();
      answer = changed.isEmpty() ? actual.stdout : actual.liveArguments[changed.get(0)];
    }
    try {
      graded.startMeter(testbed.limits.reference());
      List<Object> arguments = new ArrayList<>();
      Collections.addAll(arguments, new Inputs(graded, actual.liveReceiver).arguments(step.arguments()));
      arguments.add(answer);
      return (Boolean) graded.hooks().members().call(operation.check(), null, arguments.toArray());
    } catch (InvocationTargetException | IllegalArgumentException | Inputs.Unavailable | Halt trippedOverTheAnswer) {
      return false;
    }
  }

  private Difference compareValues(Equivalence equivalence, Plan.Operation operation, Observation expected,
      Observation actual) throws ReflectiveOperationException {
    boolean isChecked = expected.status == Status.RETURNED && operation.check() != null;
    if (!isChecked && expected.returned != null && !sameResult(equivalence, operation, expected, actual)) {
      return of(Aspect.RESULT);
    }
    for (int i = 0; i < expected.argumentsAfter.size(); i++) {
      // A receiver has whichever number it got first, and only later calls can show that it has changed.
      boolean isReceiver = expected.argumentsAfter.get(i).kind() == Value.Kind.RECEIVER;
      boolean matters = !isReceiver && !operation.ignoredArguments().contains(i);
      if (matters && !equivalence.same(expected.argumentsAfter.get(i), actual.argumentsAfter.get(i))) {
        return new Difference(Aspect.ARGUMENTS, i);
      }
    }
    Printed printed = new Printed(testbed.hooks.output(), operation.isUnordered());
    boolean comparesOutput = operation.comparesOutput() && !isChecked;
    if (comparesOutput && !printed.sameOutput(expected, actual)) {
      return of(Aspect.STDOUT);
    } else if (comparesOutput && !printed.same(expected.stderr, actual.stderr)) {
      return of(Aspect.STDERR);
    } else if (!sameFiles(printed, expected.written, actual.written)) {
      return of(Aspect.FILES);
    }
    // Where the solution just ends, the question has said nothing of a status.
    return expected.exitStatus != 0 && expected.exitStatus != actual.exitStatus ? of(Aspect.EXIT) : null;
  }

  private boolean sameResult(Equivalence equivalence, Plan.Operation operation, Observation expected,
      Observation actual) throws ReflectiveOperationException {
    Plan.Member compare = testbed.hooks.compare();
    if (compare != null && expected.liveResult != null && actual.liveResult != null) {
      Members members = graded.hooks().members();
      Class<?> compared = ((Method) members.find(compare)).getParameterTypes()[0];
      if (Members.accepts(compared, expected.liveResult) && Members.accepts(compared, actual.liveResult)) {
        try {
          members.call(compare, null, expected.liveResult, actual.liveResult);
          return true;
        } catch (InvocationTargetException e) {
          actual.complaint = complaint(e.getCause());
          return false;
        }
      }
    }
    return actual.returned != null && (equivalence.same(expected.returned, actual.returned)
        || operation.isUnordered() && equivalence.sameElements(expected.returned, actual.returned));
  }

  private static boolean sameFiles(Printed printed, Value expected, Value actual) {
    if (expected == null || actual == null || expected.items().size() != actual.items().size()) {
      return expected == actual;
    }
    return IntStream.range(0, expected.items().size()).allMatch(i -> {
      Value wanted = expected.item(i).item(1);
      Value found = actual.item(i).item(1);
      boolean isOneGone = wanted == Value.NULL || found == Value.NULL;
      return expected.item(i).item(0).equals(actual.item(i).item(0))
          && (isOneGone ? wanted == found : printed.same(wanted.text(), found.text()));
    });
  }

  /** Only as far as the description quotes it. */
  private boolean sameMessage(String expected, String actual) {
    return expected == null || testbed.hooks.quotedMessages().stream().filter(expected::contains).allMatch(quoted ->
        expected.equals(quoted) ? quoted.equals(actual) : actual != null && actual.contains(quoted));
  }

  private boolean sameException(Observation expectedStep, Observation actualStep) {
    Observation.Thrown expected = expectedStep.thrown;
    Observation.Thrown actual = actualStep.thrown;
    if (expected.type().equals(actual.type())) {
      return true;
    } else if (!expected.deliberate() && isOutOfBounds(expected) && isOutOfBounds(actual)) {
      // Which subclass it is tells only whether the program chose an array or a list.
      return true;
    }
    boolean involvesKotlin = graded.binding.kotlin() || testbed.binding.kotlin();
    return involvesKotlin && isArgumentCheck(expected) && isArgumentCheck(actual);
  }

  private static boolean isOutOfBounds(Observation.Thrown thrown) {
    return thrown.type().startsWith("java.lang.") && thrown.type().endsWith("IndexOutOfBoundsException");
  }

  private boolean isArgumentCheck(Observation.Thrown thrown) {
    return testbed.comparison.argumentChecks().contains(thrown.type()) || isKotlinNullCheck(thrown);
  }

  private static boolean isKotlinNullCheck(Observation.Thrown thrown) {
    return thrown.message() != null && thrown.message().startsWith("Parameter specified as non-null is null");
  }

  private static Difference of(Aspect aspect) {
    return new Difference(aspect, -1);
  }
}
