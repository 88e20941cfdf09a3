package questioner.runtime.meter;

import java.util.Arrays;

/**
 * Tells whether the JVM can go on after it has run out of stack or memory. The danger is that this struck while a JDK
 * class was being initialised or a call site linked, which would fail for every later program.
 */
public final class Exhaustion {
  /** A program that has this much room gets the same verdict whatever else the heap holds. */
  public static final long ROOM_BYTES = 320L << 20;

  private static final long LARGE_REQUEST_BYTES = 128L << 20;
  private static final String SHARED_STATE =
      "(jdk\\.internal\\.(?!reflect)|sun\\.|java\\.lang\\.(invoke|ref|Class|Module)|java\\.util\\.concurrent\\.(?!FutureTask)).*";

  private static volatile boolean distrusted;
  private static volatile boolean outOfMemory;

  private Exhaustion() {}

  /** Whether this JVM holds a stuck thread, or ran out at a point that may have done harm. */
  public static boolean isDistrusted() {
    return distrusted;
  }

  static void distrust() {
    distrusted = true;
  }

  /** Whether the heap has run out since the last time that this was asked. */
  public static boolean takeOutOfMemory() {
    boolean was = outOfMemory;
    outOfMemory = false;
    return was;
  }

  /** Returns whether the failure is the JVM's running out. */
  static boolean note(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      outOfMemory = true;
      distrusted |= !wasOneLargeRequest();
    } else if (failure instanceof StackOverflowError) {
      distrusted |= Arrays.stream(failure.getStackTrace()).anyMatch(Exhaustion::touchesSharedState);
    }
    return failure instanceof OutOfMemoryError || failure instanceof StackOverflowError;
  }

  /** The heap has just been collected. If it still has room, nothing small was refused, in any thread. */
  private static boolean wasOneLargeRequest() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.maxMemory() - (runtime.totalMemory() - runtime.freeMemory()) > LARGE_REQUEST_BYTES;
  }

  private static boolean touchesSharedState(StackTraceElement frame) {
    boolean isJdks = frame.getModuleName() != null;
    return frame.getMethodName().equals("<clinit>") || isJdks && frame.getClassName().matches(SHARED_STATE);
  }
}
