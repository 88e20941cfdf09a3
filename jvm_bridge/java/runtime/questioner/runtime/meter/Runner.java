package questioner.runtime.meter;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * The thread that compiles and runs other people's code, and the CPU-time backstop on it.
 *
 * <p>A thread stuck in library code cannot be stopped. It is abandoned with its own meter, a new
 * one takes its place, and the worker is replaced after the job.
 */
public final class Runner extends Thread {
  /** The task spent too much CPU time on one call, in code that has no probes. */
  public static final class Stuck extends Exception {
    private static final long serialVersionUID = 1;
  }

  // Room for the depth budget even when every level passes through a stream pipeline.
  private static final long STACK_BYTES = 64L << 20;
  private static final long POLL_MILLIS = 25;
  private static final long GRACE_MILLIS = 100;

  private static Runner shared;

  final Meter meter = new Meter();
  private volatile boolean abandoned;
  private volatile boolean isWatched = true;
  private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();

  private Runner() {
    super(null, null, "runner", STACK_BYTES);
    setDaemon(true);
    Identities.prepare();
  }

  /** A compiler that was cut short may be in any state. */
  private static boolean isExhaustion(Throwable failure) {
    if (Exhaustion.note(failure)) {
      Exhaustion.distrust();
      return true;
    }
    return failure != null && isExhaustion(failure.getCause());
  }

  /** Kotlin's compiler lets these out of its copy of ASM, where javac would report an error. */
  private static boolean isPastClassFileLimit(Throwable failure) {
    return failure != null && (failure.getClass().getName().endsWith("TooLargeException")
        || "UTF8 string too large".equals(failure.getMessage()) || isPastClassFileLimit(failure.getCause()));
  }

  public static Runner current() {
    return (Runner) currentThread();
  }

  /** Keeps a thread that comes back from library code too late from touching shared results. */
  public static void leaveIfAbandoned() {
    if (current().abandoned) {
      throw new Halt(Halt.Reason.TIME);
    }
  }

  /** For work of our own between two calls, which must not be taken for a call that is stuck. */
  public static <T> T unwatched(Supplier<T> work) {
    current().isWatched = false;
    try {
      return work.get();
    } finally {
      current().isWatched = true;
    }
  }

  public static synchronized <T> T call(long cpuMillis, Callable<T> task) throws Stuck {
    if (shared == null || shared.abandoned) {
      shared = new Runner();
      shared.start();
    }
    FutureTask<T> future = new FutureTask<>(task);
    shared.tasks.add(future);
    try {
      return shared.watch(future, cpuMillis);
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalStateException(e.getCause() == null ? e : e.getCause());
    }
  }

  /** Returns null if the source exhausts the compiler's time, stack or memory, or outgrows a class file. */
  public static <T> T callCompiler(long cpuMillis, Callable<T> task) {
    try {
      return call(cpuMillis, () -> {
        Meter.current().outOfTime = false;
        return task.call();
      });
    } catch (Stuck e) {
      return null;
    } catch (IllegalStateException e) {
      if (isExhaustion(e) || isPastClassFileLimit(e)) {
        return null;
      }
      throw e;
    }
  }

  private <T> T watch(FutureTask<T> future, long cpuMillis)
      throws ExecutionException, InterruptedException, Stuck {
    long call = meter.call - 1;
    long began = 0;
    while (true) {
      try {
        return future.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillRunning) {
        long now = TimeUnit.NANOSECONDS.toMillis(cpuNanos());
        if (meter.call != call || !isWatched) {
          call = meter.call;
          began = now;
        } else if (now - began > cpuMillis + GRACE_MILLIS && meter.outOfTime) {
          abandoned = true;
          Exhaustion.distrust();
          throw new Stuck();
        } else if (now - began > cpuMillis) {
          meter.outOfTime = true;
        }
      }
    }
  }

  @SuppressWarnings("deprecation") // Thread.threadId needs JDK 19.
  long cpuNanos() {
    return Meter.THREADS.getThreadCpuTime(getId());
  }

  @Override
  public void run() {
    try {
      while (!abandoned) {
        tasks.take().run();
      }
    } catch (InterruptedException e) {
      interrupt();
    }
  }
}
