package edu.illinois.cs.cs125.questioner.lib.verifiers;

import edu.illinois.cs.cs125.jenisol.core.One;
import edu.illinois.cs.cs125.jenisol.core.TestResult;
import java.util.Arrays;

/** A verifier for partitioning an array, which leaves the order on each side of the pivot free. */
public final class QuicksortKt {
  private QuicksortKt() {}

  public static void verify(TestResult<Integer, One<int[]>> step) {
    boolean isNullCheck = step.submissionIsKotlin && step.solution.threw instanceof IllegalArgumentException;
    if (!Outcomes.bothReturned(step, thrown -> isNullCheck && thrown instanceof NullPointerException)) {
      return;
    }
    int index = step.solution.returned;
    Outcomes.require(step.submission.returned == index, "The pivot should end up at index " + index + ".");
    if (index == -1) {
      return;
    }
    int[] values = step.submission.parameters.first;
    int pivot = step.solution.parameters.first[index];
    Outcomes.require(values[index] == pivot, "The pivot should be " + pivot + ".");
    for (int i = 0; i < values.length; i++) {
      Outcomes.require(values[i] < pivot == i < index, values[i] + " is on the wrong side of the pivot.");
    }
    Outcomes.require(Arrays.equals(sorted(values), sorted(step.parameters.first)), "The array's values have changed.");
  }

  private static int[] sorted(int[] values) {
    return Arrays.stream(values).sorted().toArray();
  }
}
