package edu.illinois.cs.cs125.jenisol.core;

/** What one side did on one call. */
public final class Result<T, P extends ParameterGroup> {
  /** The arguments as they were after the call. */
  public final P parameters;
  public final T returned;
  public final Throwable threw;
  public final String stdout;
  public final String stderr;
  public final String stdin;
  /** Standard output followed by standard error. */
  public final String interleavedOutput;
  /** Always 0: a call that prints past its budget is stopped instead. */
  public final int truncatedLines = 0;
  public final boolean modifiedParameters;

  public Result(P parameters, T returned, Throwable threw, String stdout, String stderr, String stdin,
      boolean modifiedParameters) {
    this.parameters = parameters;
    this.returned = returned;
    this.threw = threw;
    this.stdout = stdout;
    this.stderr = stderr;
    this.stdin = stdin;
    this.modifiedParameters = modifiedParameters;
    interleavedOutput = stdout + stderr;
  }
}
