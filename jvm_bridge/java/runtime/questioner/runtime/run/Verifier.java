package questioner.runtime.run;

import edu.illinois.cs.cs125.jenisol.core.ParameterGroup;
import edu.illinois.cs.cs125.jenisol.core.Result;
import edu.illinois.cs.cs125.jenisol.core.TestResult;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import questioner.runtime.plan.Plan;
import questioner.runtime.values.Value;

/** Hands both sides of a step to the author's {@code @Verify} method. */
final class Verifier {
  private Verifier() {}

  /** Returns the author's complaint, or null if there is none. */
  static String run(Plan.Member verify, Plan.Step step, Side reference, Side graded, Observation expected,
      Observation actual) throws ReflectiveOperationException {
    Object[] original;
    try {
      original = new Inputs(reference, expected.liveReceiver).arguments(step.arguments());
    } catch (Inputs.Unavailable e) {
      throw new IllegalStateException("the author's generator did not repeat itself", e);
    }
    TestResult.Program solution = program(reference, step, expected);
    TestResult<Object, ParameterGroup> result =
        new TestResult<>(
            ParameterGroup.of(original), type(solution, step), graded.binding.kotlin(),
            solution, result(expected, original), program(graded, step, actual), result(actual, original));
    try {
      graded.hooks().members().call(verify, null, result);
    } catch (InvocationTargetException e) {
      return Hooks.complaint(e.getCause());
    }
    return result.getSucceeded() ? null : result.message == null ? "" : result.message;
  }

  private static TestResult.Type type(TestResult.Program solution, Plan.Step step) {
    if (solution.executable() instanceof Constructor) {
      return TestResult.Type.CONSTRUCTOR;
    } else if (step.receiver() != null || solution.receiver() != null) {
      return TestResult.Type.METHOD;
    }
    return step.makes() == null ? TestResult.Type.STATIC_METHOD : TestResult.Type.FACTORY_METHOD;
  }

  private static TestResult.Program program(Side side, Plan.Step step, Observation seen)
      throws ReflectiveOperationException {
    Executable executable = (Executable) side.members.find(side.binding.operations().get(step.operation()));
    return new TestResult.Program(side.tested, executable, seen.liveReceiver);
  }

  private static Result<Object, ParameterGroup> result(Observation seen, Object[] original) {
    List<Value> typed = seen.stdin == null ? List.of() : seen.stdin.items();
    return new Result<>(
        ParameterGroup.of(seen.liveArguments), seen.liveResult, seen.liveThrown, seen.stdout, seen.stderr,
        String.join("", typed.stream().map(line -> line.text() + "\n").toList()),
        !java.util.Arrays.deepEquals(original, seen.liveArguments));
  }
}
