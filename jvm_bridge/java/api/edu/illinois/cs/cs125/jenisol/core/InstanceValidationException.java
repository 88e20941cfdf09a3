package edu.illinois.cs.cs125.jenisol.core;

/** Thrown by an {@link InstanceValidator}. Students see its message. */
public class InstanceValidationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InstanceValidationException(String message) {
    super(message);
  }
}
