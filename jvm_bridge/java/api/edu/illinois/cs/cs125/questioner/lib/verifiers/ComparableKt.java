package edu.illinois.cs.cs125.questioner.lib.verifiers;

import edu.illinois.cs.cs125.jenisol.core.One;
import edu.illinois.cs.cs125.jenisol.core.TestResult;

/** A verifier for {@code compareTo}, of whose result only the sign matters. */
public final class ComparableKt {
  private ComparableKt() {}

  public static <T> void verify(TestResult<Integer, One<T>> step) {
    boolean asserts = step.solution.threw instanceof AssertionError;
    if (Outcomes.bothReturned(step, thrown -> asserts
        && (thrown instanceof ClassCastException || thrown instanceof NullPointerException))) {
      Outcomes.require(Integer.signum(step.solution.returned) == Integer.signum(step.submission.returned),
          "The result has the wrong sign.");
    }
  }
}
