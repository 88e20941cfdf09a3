package questioner.runtime.meter;

/**
 * What one call may spend.
 *
 * @param arrayBytes bytes in any one array
 * @param allocatedBytes bytes allocated in all, garbage included
 */
public record Budget(long lines, int depth, long arrayBytes, long allocatedBytes, int outputBytes) {}
