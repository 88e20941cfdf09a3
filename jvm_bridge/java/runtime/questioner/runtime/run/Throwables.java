package questioner.runtime.run;

import questioner.runtime.meter.Meter;

/** Says what one side's program threw, where, and whether it meant to. */
record Throwables(Side side) {
  Observation.Thrown describe(Throwable wrapped, Meter meter) {
    Throwable thrown = wrapped instanceof ExceptionInInitializerError && wrapped.getCause() != null
        ? wrapped.getCause() : wrapped;
    try {
      return located(thrown, thrown.getMessage(), thrown == meter.thrownOnPurpose || isRequested(thrown));
    } catch (RuntimeException | AssertionError fromOverriddenMethod) {
      return new Observation.Thrown(nameOf(thrown), null, true, null, 0);
    }
  }

  /** Whether the program asked a library to throw for it. */
  private boolean isRequested(Throwable thrown) {
    StackTraceElement[] frames = thrown.getStackTrace();
    for (int i = 0; i < 2 && i + 1 < frames.length; i++) {
      String method = frames[i].getMethodName();
      if ((method.equals("orElseThrow") || method.equals("requireNonNull")) && isOwn(frames[i + 1])) {
        return true;
      }
    }
    return false;
  }

  Observation.Thrown located(Throwable thrown, String message, boolean deliberate) {
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (isOwn(frame) && frame.getLineNumber() > 0) {
        return new Observation.Thrown(nameOf(thrown), message, deliberate, frame.getFileName(), frame.getLineNumber());
      }
    }
    return new Observation.Thrown(nameOf(thrown), message, deliberate, null, 0);
  }

  private String nameOf(Throwable thrown) {
    return side.defines(thrown.getClass()) ? thrown.getClass().getSimpleName() : thrown.getClass().getName();
  }

  private boolean isOwn(StackTraceElement frame) {
    return side.program.classes.containsKey(frame.getClassName());
  }
}
