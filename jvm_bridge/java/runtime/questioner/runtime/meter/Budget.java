package questioner.runtime.meter;

/**
 * What one call may spend.
 *
 * @param arrayBytes bytes in any one array
 * @param allocatedBytes bytes allocated in all, garbage included
 */
public record Budget(long lines, int depth, long arrayBytes, long allocatedBytes, int outputBytes) {
  public Budget printingAtMost(int bytes) {
    return new Budget(lines, depth, arrayBytes, allocatedBytes, Math.min(outputBytes, bytes));
  }
}
