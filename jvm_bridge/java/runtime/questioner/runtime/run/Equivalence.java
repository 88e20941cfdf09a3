package questioner.runtime.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import questioner.runtime.values.Value;
import questioner.runtime.values.Value.Kind;

/** Decides whether two pictured values mean the same. */
final class Equivalence {
  private final Plan.Comparison comparison;
  private final double magnitude;
  private final Map<Integer, Integer> twins;

  /** {@code magnitude} is that of the largest number among the inputs. */
  Equivalence(Plan.Comparison comparison, double magnitude, Map<Integer, Integer> twins) {
    this.comparison = comparison;
    this.twins = twins;
    this.magnitude = Double.isFinite(magnitude) ? magnitude : 0;
  }

  boolean same(Value expected, Value actual) {
    return switch (expected.kind()) {
      case DOUBLE -> actual.kind() == Kind.DOUBLE && close(expected, actual, comparison.doubles(), Math.ulp(magnitude));
      case FLOAT -> actual.kind() == Kind.FLOAT
          && close(expected, actual, comparison.floats(), Math.ulp((float) magnitude));
      case ARRAY -> actual.kind() == Kind.ARRAY && inOrder(expected.items(), actual.items());
      case LIST -> isCollection(actual) && inOrder(expected.items(), itemsToMatch(expected, actual));
      case SET -> isCollection(actual) && inAnyOrder(expected.items(), itemsToMatch(expected, actual));
      case MAP -> actual.kind() == Kind.MAP && inAnyOrder(expected.items(), actual.items());
      case OPAQUE -> actual.kind() != Kind.NULL && (expected.text().equals("function") || alike(expected, actual));
      case RECEIVER, INSTANCE -> mayStandFor(expected, actual) && inOrder(expected.items(), actual.items());
      default -> alike(expected, actual) || expected.live() != null && expected.live().equals(actual.live());
    };
  }

  /** Whether a copy or a twin does as well as a known instance is for later calls to judge. */
  private boolean mayStandFor(Value expected, Value actual) {
    if (expected.kind() != Kind.RECEIVER || actual.kind() != Kind.RECEIVER) {
      return actual.kind() == Kind.RECEIVER || actual.kind() == Kind.INSTANCE;
    }
    int wanted = expected.number().intValue();
    int found = actual.number().intValue();
    return twins.getOrDefault(wanted, wanted).equals(twins.getOrDefault(found, found));
  }

  boolean sameElements(Value expected, Value actual) {
    boolean areAlike = expected.kind() == Kind.ARRAY
        ? actual.kind() == Kind.ARRAY
        : isCollection(expected) && isCollection(actual);
    return areAlike && inAnyOrder(expected.items(), itemsToMatch(expected, actual));
  }

  boolean inOrder(List<Value> expected, List<Value> actual) {
    if (expected.size() != actual.size()) {
      return false;
    }
    for (int i = 0; i < expected.size(); i++) {
      if (!same(expected.get(i), actual.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** What an iterator does past its end counts only if both sides have one, and the reference's refuses. */
  private static List<Value> itemsToMatch(Value expected, Value actual) {
    List<Value> items = actual.items();
    if (refuses(actual) && !refuses(expected)) {
      return items.subList(0, items.size() - 1);
    } else if (refuses(expected) && actual.atom() != null) {
      return Stream.concat(items.stream(), Stream.of(Snapshots.PAST_THE_END)).toList();
    }
    return items;
  }

  private static boolean refuses(Value drained) {
    return !drained.items().isEmpty() && drained.item(drained.items().size() - 1) == Snapshots.PAST_THE_END;
  }

  private boolean alike(Value expected, Value actual) {
    return expected.kind() == actual.kind()
        && Objects.equals(expected.atom(), actual.atom())
        && inOrder(expected.items(), actual.items());
  }

  private boolean inAnyOrder(List<Value> expected, List<Value> actual) {
    if (expected.size() != actual.size()) {
      return false;
    } else if (inOrder(expected, actual)) {
      return true;
    }
    Map<Integer, List<Value>> unmatched = new HashMap<>();
    actual.forEach(item -> unmatched.computeIfAbsent(looseHash(item), hash -> new ArrayList<>()).add(item));
    return expected.stream().allMatch(item -> removeMatch(item, unmatched.getOrDefault(looseHash(item), List.of())));
  }

  private boolean removeMatch(Value expected, List<Value> candidates) {
    for (Iterator<Value> iterator = candidates.iterator(); iterator.hasNext(); ) {
      if (same(expected, iterator.next())) {
        iterator.remove();
        return true;
      }
    }
    return false;
  }

  /** Equal for any two values that could be the same, so matching need not try every pair. */
  private static int looseHash(Value value) {
    return switch (value.kind()) {
      case BOOLEAN, BYTE, SHORT, INT, LONG, CHAR, STRING -> value.atom().hashCode();
      default -> value.live() != null ? 0 : value.items().stream().mapToInt(Equivalence::looseHash).sum();
    };
  }

  private static boolean isCollection(Value value) {
    return value.kind() == Kind.LIST || value.kind() == Kind.SET;
  }

  private boolean close(Value expected, Value actual, Plan.Tolerance tolerance, double ulpOfInput) {
    double a = expected.number().doubleValue();
    double b = actual.number().doubleValue();
    if (!Double.isFinite(a) || !Double.isFinite(b)) {
      return Double.compare(a, b) == 0;
    }
    double absolute = tolerance.absolute() + comparison.ulpsOfInput() * ulpOfInput;
    return Math.abs(a - b) <= Math.max(absolute, tolerance.relative() * Math.max(Math.abs(a), Math.abs(b)));
  }
}
