package edu.illinois.cs.cs125.jenisol.core;

import java.util.Arrays;
import java.util.List;

/** The arguments of one call. */
public abstract class ParameterGroup {
  protected ParameterGroup() {}

  public static ParameterGroup of(Object[] values) {
    return switch (values.length) {
      case 0 -> new None();
      case 1 -> new One<>(values[0]);
      case 2 -> new Two<>(values[0], values[1]);
      case 3 -> new Three<>(values[0], values[1], values[2]);
      case 4 -> new Four<>(values[0], values[1], values[2], values[3]);
      default -> throw new IllegalArgumentException("a group holds at most four arguments");
    };
  }

  public abstract Object[] toArray();

  public List<Object> toList() {
    return Arrays.asList(toArray());
  }

  public int getSize() {
    return toArray().length;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ParameterGroup group && Arrays.deepEquals(toArray(), group.toArray());
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(toArray());
  }

  @Override
  public String toString() {
    return Arrays.deepToString(toArray());
  }
}
