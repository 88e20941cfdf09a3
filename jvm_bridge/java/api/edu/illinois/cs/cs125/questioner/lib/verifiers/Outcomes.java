package edu.illinois.cs.cs125.questioner.lib.verifiers;

import edu.illinois.cs.cs125.jenisol.core.CompareException;
import edu.illinois.cs.cs125.jenisol.core.TestResult;
import java.util.function.Predicate;

/** What the ready-made verifiers share. */
final class Outcomes {
  private Outcomes() {}

  /** Whether both sides returned. Throws unless they did, or threw alike. */
  static boolean bothReturned(TestResult<?, ?> step, Predicate<Throwable> isAlsoAccepted) {
    Throwable expected = step.solution.threw;
    Throwable actual = step.submission.threw;
    require(expected != null || actual == null, "It should not throw an exception.");
    if (expected != null) {
      require(actual != null && (actual.getClass() == expected.getClass() || isAlsoAccepted.test(actual)),
          "It should throw " + expected.getClass().getSimpleName() + ".");
    }
    return expected == null;
  }

  static void require(boolean holds, String message) {
    if (!holds) {
      throw new CompareException(message);
    }
  }
}
