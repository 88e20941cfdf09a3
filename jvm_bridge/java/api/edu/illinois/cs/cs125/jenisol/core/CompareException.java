package edu.illinois.cs.cs125.jenisol.core;

/** Thrown by a {@link Compare} method. Students see its message. */
public class CompareException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public CompareException() {}

  public CompareException(String message) {
    super(message);
  }
}
