package edu.illinois.cs.cs125.jeed.core;

/** A place in the submitted text. Lines count from 1, and columns from 0. */
public record Location(int line, int column) {
  public int getLine() {
    return line;
  }

  public int getColumn() {
    return column;
  }
}
