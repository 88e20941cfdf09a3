package edu.illinois.cs.cs125.jenisol.core;

/** One argument. */
public final class One<I> extends ParameterGroup {
  public final I first;

  public One(I first) {
    this.first = first;
  }

  @Override
  public Object[] toArray() {
    return new Object[] {first};
  }
}
