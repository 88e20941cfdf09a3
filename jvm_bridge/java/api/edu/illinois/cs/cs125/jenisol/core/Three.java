package edu.illinois.cs.cs125.jenisol.core;

/** Three arguments. */
public final class Three<I, J, K> extends ParameterGroup {
  public final I first;
  public final J second;
  public final K third;

  public Three(I first, J second, K third) {
    this.first = first;
    this.second = second;
    this.third = third;
  }

  @Override
  public Object[] toArray() {
    return new Object[] {first, second, third};
  }
}
