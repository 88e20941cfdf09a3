package edu.illinois.cs.cs125.jenisol.core;

/** Four arguments. */
public final class Four<I, J, K, L> extends ParameterGroup {
  public final I first;
  public final J second;
  public final K third;
  public final L fourth;

  public Four(I first, J second, K third, L fourth) {
    this.first = first;
    this.second = second;
    this.third = third;
    this.fourth = fourth;
  }

  @Override
  public Object[] toArray() {
    return new Object[] {first, second, third, fourth};
  }
}
