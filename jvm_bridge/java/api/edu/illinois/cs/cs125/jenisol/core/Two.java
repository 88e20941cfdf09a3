package edu.illinois.cs.cs125.jenisol.core;

/** Two arguments. */
public final class Two<I, J> extends ParameterGroup {
  public final I first;
  public final J second;

  public Two(I first, J second) {
    this.first = first;
    this.second = second;
  }

  @Override
  public Object[] toArray() {
    return new Object[] {first, second};
  }
}
