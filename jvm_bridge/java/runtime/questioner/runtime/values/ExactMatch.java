package questioner.runtime.values;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import questioner.runtime.values.Value.Kind;

/** What can be said of two values by exact equality, as the JDK's own collections define it. */
public enum ExactMatch {
  EQUAL,
  DIFFERENT,
  /** They are not equal, but hold something on which the judge has leeway. */
  UNCLEAR;

  private static final Set<Kind> WITH_LEEWAY =
      EnumSet.of(Kind.FLOAT, Kind.DOUBLE, Kind.OPAQUE, Kind.RECEIVER, Kind.INSTANCE, Kind.WORDS);
  /** Their atoms name only an implementation. */
  private static final Set<Kind> CONTAINERS = EnumSet.of(Kind.ARRAY, Kind.LIST, Kind.SET, Kind.MAP);

  public static ExactMatch of(Value expected, Value actual, boolean inAnyOrder) {
    if (equal(expected, actual, inAnyOrder && CONTAINERS.contains(expected.kind()))) {
      return EQUAL;
    }
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    expected.forEachPart(part -> kinds.add(part.kind()));
    actual.forEachPart(part -> kinds.add(part.kind()));
    boolean mixesCollections = kinds.contains(Kind.LIST) && kinds.contains(Kind.SET);
    return kinds.removeAll(WITH_LEEWAY) || mixesCollections ? UNCLEAR : DIFFERENT;
  }

  private static boolean equal(Value one, Value other, boolean inAnyOrder) {
    if (one.kind() != other.kind() || one.items().size() != other.items().size()
        || !Objects.equals(one.atom(), other.atom()) && !CONTAINERS.contains(one.kind())) {
      return false;
    }
    for (int i = 0; i < one.items().size(); i++) {
      if (!equal(one.item(i), other.item(i), false)) {
        boolean hasNoOrder = inAnyOrder || one.kind() == Kind.SET || one.kind() == Kind.MAP;
        return hasNoOrder && equalInAnyOrder(one.items(), other.items());
      }
    }
    return true;
  }

  private static boolean equalInAnyOrder(List<Value> items, List<Value> others) {
    Map<Integer, List<Value>> unmatched = new HashMap<>();
    others.forEach(other -> unmatched.computeIfAbsent(hash(other), unseen -> new ArrayList<>(1)).add(other));
    return items.stream().allMatch(item -> removeEqual(item, unmatched.getOrDefault(hash(item), List.of())));
  }

  private static boolean removeEqual(Value item, List<Value> candidates) {
    for (int i = candidates.size() - 1; i >= 0; i--) {
      if (equal(item, candidates.get(i), false)) {
        candidates.remove(i);
        return true;
      }
    }
    return false;
  }

  /** The same for equal values, whatever the order of their parts. */
  private static int hash(Value value) {
    int hash = CONTAINERS.contains(value.kind()) ? 0 : Objects.hashCode(value.atom());
    for (Value item : value.items()) {
      hash += hash(item);
    }
    return hash;
  }
}
