package questioner.runtime.meter;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Random;

/**
 * Counts what the current call spends. Instrumented code calls the public static methods.
 *
 * <p>A halt is sticky: once a budget is spent, every later probe throws again, so no handler in
 * the metered code can do any more work.
 */
public final class Meter {
  /** The method number of code whose recursion is not the student's doing. */
  public static final int UNTRACKED = 0;

  static final com.sun.management.ThreadMXBean THREADS =
      (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

  // Reading the allocation counter costs as much as dozens of lines. It is read often at first,
  // because a string that doubles fills the heap in a few dozen rounds.
  private static final int EARLY_TICKS = 512;
  private static final int EARLY_INTERVAL = 16;
  private static final int LATE_INTERVAL = 256;
  private static final long ROW_BYTES = 16;
  /** A matcher takes about as long over one character as a program does over this many lines. */
  private static final int TICKS_A_CHARACTER = 3;
  /** Multiplying by it scatters numbers that are close together. */
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** Changes with every call, so that the backstop can tell a long run from a stuck call. */
  volatile long call;
  volatile boolean outOfTime;

  public Halt halt;
  public long ticks;
  public long lines;
  /** Those that regular expressions spent. */
  public long patternTicks;
  public int deepest;
  /** The most activations of one method that were on the stack at once, less one. */
  public int recursion;
  public boolean overflowed;
  /** Where the running program's branches are noted, if anywhere. */
  public Branches branches;
  public Throwable thrownOnPurpose;
  public int exitStatus;

  /** While set, {@code allocatedInside} counts what the program allocates, without our reflection. */
  public boolean weighing;
  public long allocatedInside;

  /** Set while inputs are drafted, many of which are far too large. See {@link Ranges} and {@link #reserve}. */
  public boolean metersLibraries;

  /** The length of the last stream that was opened, since a stream does not know its own. */
  long streamed;

  private boolean ranOutOfMemory;
  private Budget budget;
  private long nextCheck;
  private long allocatedAtStart;
  private Throwable lastCaught;
  private boolean[] covered;
  private int[] activations;
  private int[] stack = new int[64];
  private int depth;
  private long seed;
  private Random random;
  private long identity;

  public static Meter current() {
    return ((Runner) Thread.currentThread()).meter;
  }

  public void start(Budget allowed, boolean[] coveredLines, int[] methodActivations, long randomSeed) {
    unwindTo(0);
    budget = allowed;
    covered = coveredLines;
    activations = methodActivations;
    seed = randomSeed;
    random = null;
    identity = randomSeed << Integer.SIZE;
    halt = null;
    ranOutOfMemory = false;
    thrownOnPurpose = null;
    lastCaught = null;
    branches = null;
    overflowed = false;
    exitStatus = 0;
    outOfTime = false;
    allocatedInside = 0;
    ticks = 0;
    streamed = 0;
    lines = 0;
    patternTicks = 0;
    deepest = 0;
    recursion = 0;
    nextCheck = EARLY_INTERVAL;
    allocatedAtStart = THREADS.getCurrentThreadAllocatedBytes();
    call++;
  }

  public long allocated() {
    return THREADS.getCurrentThreadAllocatedBytes() - allocatedAtStart;
  }

  /** The next of this call's identity hash codes. */
  int nextIdentity() {
    long mixed = ++identity * GOLDEN_RATIO;
    return (int) ((mixed ^ mixed >>> Integer.SIZE) * GOLDEN_RATIO >>> Integer.SIZE);
  }

  public Halt stop(Halt.Reason reason) {
    if (halt == null) {
      halt = new Halt(reason);
    }
    nextCheck = 0;
    return halt;
  }

  /** At the end of a call too, so that whether the heap happened to have room makes no difference. */
  public void checkAllocation() {
    if (allocated() > budget.allocatedBytes()) {
      stop(Halt.Reason.MEMORY);
    }
  }

  /** Turns the JVM's own way of running out into a halt. */
  public void noteError(Throwable thrown) {
    if (Exhaustion.note(thrown)) {
      ranOutOfMemory |= thrown instanceof OutOfMemoryError;
      stop(thrown instanceof StackOverflowError ? Halt.Reason.DEPTH : Halt.Reason.MEMORY);
    }
  }

  /** To meet the end of a stream is one way to read it, and no accident. */
  public boolean caughtAnAccident() {
    return lastCaught != null && lastCaught != thrownOnPurpose && !(lastCaught instanceof java.io.EOFException);
  }

  /** Whether the call asked for more than a heap is sure to have, whether or not this one had it. */
  public boolean filledHeap() {
    return ranOutOfMemory || allocated() >= Exhaustion.ROOM_BYTES;
  }

  /** A regular expression has no lines, so the characters that it reads stand for them. */
  void countCharacter() {
    patternTicks += TICKS_A_CHARACTER;
    charge(TICKS_A_CHARACTER - 1);
  }

  public void unwindTo(int target) {
    if (weighing && target == 0 && depth > 0) {
      allocatedInside += allocated();
    }
    while (depth > target) {
      activations[stack[--depth]]--;
    }
  }

  void charge(long work) {
    ticks += Math.max(0, work);
    count();
  }

  private void count() {
    if (++ticks >= nextCheck) {
      check();
    }
  }

  private void check() {
    if (halt != null) {
      throw halt;
    } else if (ticks > budget.lines()) {
      throw stop(Halt.Reason.LINES);
    } else if (outOfTime) {
      throw stop(Halt.Reason.TIME);
    } else if (allocated() > budget.allocatedBytes()) {
      throw stop(Halt.Reason.MEMORY);
    }
    nextCheck = ticks + (ticks < EARLY_TICKS ? EARLY_INTERVAL : LATE_INTERVAL);
  }

  /** A line of the program begins. */
  public static void line(int line) {
    Meter meter = current();
    meter.covered[line] = true;
    meter.lines++;
    meter.count();
  }

  /** Work that is bounded but not reported as a line: a backward jump, or the author's helpers. */
  public static void tick() {
    current().count();
  }

  /** Returns the caller's depth, which the method hands back when it leaves or catches. */
  public static int enter(int method) {
    Meter meter = current();
    int callerDepth = meter.depth;
    if (callerDepth >= meter.budget.depth()) {
      throw meter.stop(Halt.Reason.DEPTH);
    }
    if (callerDepth == meter.stack.length) {
      meter.stack = Arrays.copyOf(meter.stack, callerDepth * 2);
    }
    if (meter.weighing && callerDepth == 0) {
      meter.allocatedInside -= meter.allocated();
    }
    meter.stack[meter.depth++] = method;
    meter.deepest = Math.max(meter.deepest, meter.depth);
    int earlier = meter.activations[method]++;
    if (method != UNTRACKED && earlier > meter.recursion) {
      meter.recursion = earlier;
    }
    return callerDepth;
  }

  /** Whether the method, which has just been entered, was already running. */
  public static boolean isReentered(int method) {
    return current().activations[method] > 1;
  }

  public static void leave(int callerDepth) {
    current().unwindTo(callerDepth);
  }

  public static void caught(Throwable thrown, int callerDepth) {
    Meter meter = current();
    meter.unwindTo(callerDepth + 1);
    meter.lastCaught = thrown;
    meter.noteError(thrown);
    meter.count();
  }

  public static void throwing(Throwable thrown) {
    Meter meter = current();
    // A finally block rethrows what it caught, which does not make an accident deliberate.
    if (thrown != meter.lastCaught) {
      meter.thrownOnPurpose = thrown;
    }
  }

  public static void array(int length, int elementBytes) {
    Meter meter = current();
    if ((long) length * elementBytes > meter.budget.arrayBytes()) {
      throw meter.stop(Halt.Reason.MEMORY);
    }
  }

  /** For the last two sizes of an array that is made with its rows. */
  public static void grid(int rows, int columns, int cellBytes) {
    Meter meter = current();
    if (columns >= 0 && rows * ((double) columns * cellBytes + ROW_BYTES) > meter.budget.arrayBytes()) {
      throw meter.stop(Halt.Reason.MEMORY);
    }
  }

  /** Before a library call that takes room for so many elements. To find out afterwards takes far longer. */
  public static void reserve(int length, int elementBytes) {
    Meter meter = current();
    if (meter.metersLibraries && (long) length * elementBytes > meter.budget.allocatedBytes()) {
      throw meter.stop(Halt.Reason.MEMORY);
    }
  }

  public static void repeating(CharSequence text, int times) {
    reserve(times, text instanceof String plain ? plain.length() : 0);
  }

  /** Stands in for System.exit. As there, no catch or finally block runs afterwards. */
  public static void exit(int status) {
    Meter meter = current();
    meter.exitStatus = status;
    throw meter.stop(Halt.Reason.EXIT);
  }

  /** Whether the call has spent a budget. */
  public boolean isSpent() {
    return halt != null && halt.reason != Halt.Reason.EXIT;
  }

  /** Stands in for every unseeded source of randomness, so that verdicts repeat. */
  public static Random random() {
    Meter meter = current();
    if (meter.random == null) {
      meter.random = new Random(meter.seed * GOLDEN_RATIO);
    }
    return meter.random;
  }

  public static double randomDouble() {
    return random().nextDouble();
  }

  public static long randomSeed() {
    return random().nextLong();
  }

  public static void shuffle(java.util.List<?> items) {
    java.util.Collections.shuffle(items, random());
  }
}
