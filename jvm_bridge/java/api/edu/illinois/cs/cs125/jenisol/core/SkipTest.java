package edu.illinois.cs.cs125.jenisol.core;

/** Thrown by a filter or generator to leave an input out. */
public class SkipTest extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SkipTest() {}
}
