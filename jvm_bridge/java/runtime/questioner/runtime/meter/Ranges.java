package questioner.runtime.meter;

import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A range costs no memory, so library code can go through a huge one with nothing to stop it but the clock. While
 * inputs are being chosen, each of its numbers counts as a line, which keeps such inputs out of the plan.
 */
public final class Ranges {
  private Ranges() {}

  public static void countNumber() {
    Meter meter = Meter.current();
    if (meter.metersLibraries) {
      meter.charge(0);
    }
  }

  public static IntStream range(int start, int end) {
    return counted(IntStream.range(start, end));
  }

  public static IntStream rangeClosed(int start, int end) {
    return counted(IntStream.rangeClosed(start, end));
  }

  public static LongStream range(long start, long end) {
    return counted(LongStream.range(start, end));
  }

  public static LongStream rangeClosed(long start, long end) {
    return counted(LongStream.rangeClosed(start, end));
  }

  private static IntStream counted(IntStream numbers) {
    return Meter.current().metersLibraries ? numbers.peek(number -> countNumber()) : numbers;
  }

  private static LongStream counted(LongStream numbers) {
    return Meter.current().metersLibraries ? numbers.peek(number -> countNumber()) : numbers;
  }
}
