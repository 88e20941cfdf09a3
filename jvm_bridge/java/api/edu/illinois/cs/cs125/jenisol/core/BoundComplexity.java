package edu.illinois.cs.cs125.jenisol.core;

/** Thrown by a filter or generator to leave out an input that is too large. */
public class BoundComplexity extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BoundComplexity() {}
}
