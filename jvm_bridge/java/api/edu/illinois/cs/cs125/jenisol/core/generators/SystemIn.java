package edu.illinois.cs.cs125.jenisol.core.generators;

import java.util.List;

/** The lines that one call finds on standard input. */
public final class SystemIn {
  private final List<String> input;

  public SystemIn(String line) {
    this(List.of(line));
  }

  public SystemIn(List<String> lines) {
    input = List.copyOf(lines);
  }

  public List<String> getInput() {
    return input;
  }
}
