package edu.illinois.cs.cs125.jenisol.core;

/** No arguments. */
public final class None extends ParameterGroup {
  public None() {}

  @Override
  public Object[] toArray() {
    return new Object[] {};
  }
}
