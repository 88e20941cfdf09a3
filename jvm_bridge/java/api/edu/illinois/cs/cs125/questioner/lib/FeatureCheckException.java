package edu.illinois.cs.cs125.questioner.lib;

/** Thrown by a {@link CheckFeatures} method. Students see its message. */
public class FeatureCheckException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public FeatureCheckException(String message) {
    super(message);
  }
}
