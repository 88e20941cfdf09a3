package questioner.runtime.run;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import questioner.runtime.values.Value;

/**
 * How often a random operation gave each answer. The thresholds suit 256 draws or more, at which each lies more
 * than five standard deviations from what two programs with the same odds would show.
 */
record Tally(Map<Object, Integer> counts, int draws, double[] numbers) {
  private static final double COMMON_SHARE = 0.12;
  private static final double LARGEST_GAP = 0.25;
  private static final int VARIETY_MARGIN = 4;
  private static final int TELLING_DRAWS = 24;
  private static final int PERCENT = 100;

  static Tally of(List<Observation> draws) {
    Map<Object, Integer> counts = new HashMap<>();
    draws.forEach(seen -> counts.merge(List.of(seen.returned, seen.argumentsAfter, seen.stdout), 1, Integer::sum));
    double[] numbers = draws.stream().filter(seen -> seen.returned.atom() instanceof Number)
        .filter(seen -> seen.returned.kind().compareTo(Value.Kind.DOUBLE) <= 0)
        .mapToDouble(seen -> seen.returned.number().doubleValue()).sorted().toArray();
    return new Tally(counts, draws.size(), numbers);
  }

  /** Why another program's answers are not as random as these, or null if they are. */
  String complaintAbout(Tally actual) {
    String calls = "In " + draws + " calls it gave ";
    if (actual.counts.size() == 1 && counts.keySet().stream().allMatch(key -> share(key) < 1 - COMMON_SHARE)) {
      return calls + "the same answer every time.";
    }
    boolean missesOne = counts.keySet().stream().anyMatch(key -> share(key) >= COMMON_SHARE && actual.share(key) == 0);
    boolean isNarrower = actual.lacksSomeOf(this) && !lacksSomeOf(actual);
    if (missesOne || isNarrower || actual.counts.size() * VARIETY_MARGIN < counts.size()) {
      return calls + actual.counts.size() + " different answers, and never some that should be common.";
    }
    return actual.counts.keySet().stream()
        .filter(key -> Math.abs(actual.share(key) - share(key)) > LARGEST_GAP)
        .max(Comparator.comparingDouble(actual::share).thenComparingDouble(this::share))
        .map(key -> calls + "one answer " + Math.round(PERCENT * actual.share(key))
            + "% of the time, which should come about " + Math.round(PERCENT * share(key)) + "% of the time.")
        .orElse(null);
  }

  /** Whether the other often gives an answer that this never does, or a number beyond all of these. */
  private boolean lacksSomeOf(Tally other) {
    if (other.counts.keySet().stream().anyMatch(key -> other.counts.get(key) >= TELLING_DRAWS && share(key) == 0)) {
      return true;
    }
    double[] theirs = other.numbers;
    return numbers.length > 0 && theirs.length >= TELLING_DRAWS
        && (theirs[TELLING_DRAWS - 1] < numbers[0]
            || theirs[theirs.length - TELLING_DRAWS] > numbers[numbers.length - 1]);
  }

  private double share(Object answer) {
    return (double) counts.getOrDefault(answer, 0) / draws;
  }
}
