package edu.illinois.cs.cs125.jenisol.core;

import java.lang.reflect.Executable;
import java.util.EnumSet;
import java.util.Set;

/** Both sides of one call. A {@link Verify} method fails it by throwing or by adding to {@code differs}. */
public final class TestResult<T, P extends ParameterGroup> {
  public enum Differs {
    STDOUT, STDERR, INTERLEAVED_OUTPUT, RETURN, THREW, PARAMETERS, VERIFIER_THREW, INSTANCE_VALIDATION_THREW
  }

  public enum Type { CONSTRUCTOR, INITIALIZER, METHOD, STATIC_METHOD, FACTORY_METHOD, COPY_CONSTRUCTOR }

  /** Where a call went on one side. */
  public record Program(Class<?> type, Executable executable, Object receiver) {}

  /** The arguments as they were before the call. */
  public final P parameters;
  public final Type type;
  public final boolean submissionIsKotlin;
  public final Result<T, P> solution;
  public final Result<T, P> submission;
  public final Object solutionReceiver;
  public final Object submissionReceiver;
  public final Class<?> solutionClass;
  public final Class<?> submissionClass;
  public final Executable solutionExecutable;
  public final Executable submissionExecutable;
  public final String solutionMethodString;
  public final String submissionMethodString;
  // A verdict must not depend on where a step stands in the plan, so these three are always 0.
  public final int complexity = 0;
  public final int runnerID = 0;
  public final int stepCount = 0;

  public final Set<Differs> differs = EnumSet.noneOf(Differs.class);
  /** Shown to the student if the step fails. */
  public String message;

  public TestResult(P parameters, Type type, boolean submissionIsKotlin, Program reference, Result<T, P> solution,
      Program submitted, Result<T, P> submission) {
    this.parameters = parameters;
    this.type = type;
    this.submissionIsKotlin = submissionIsKotlin;
    this.solution = solution;
    this.submission = submission;
    solutionReceiver = reference.receiver;
    submissionReceiver = submitted.receiver;
    solutionClass = reference.type;
    submissionClass = submitted.type;
    solutionExecutable = reference.executable;
    submissionExecutable = submitted.executable;
    solutionMethodString = reference.executable.getName() + parameters;
    submissionMethodString = submitted.executable.getName() + parameters;
  }

  public boolean getSucceeded() {
    return differs.isEmpty();
  }

  public boolean getFailed() {
    return !getSucceeded();
  }
}
