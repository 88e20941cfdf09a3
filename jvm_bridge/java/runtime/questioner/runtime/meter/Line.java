package questioner.runtime.meter;

/** A line of a program's source. */
public record Line(String file, int line) {}
