package edu.illinois.cs.cs125.jenisol.core.generators;

import java.nio.charset.StandardCharsets;
import java.util.Map;

/** The files that a call finds, by path. A null content makes a directory. */
public final class JenisolFileSystem {
  private final Map<String, byte[]> files;

  public JenisolFileSystem() {
    this(Map.of());
  }

  public JenisolFileSystem(String name, String text) {
    this(Map.of(name, text.getBytes(StandardCharsets.UTF_8)));
  }

  public JenisolFileSystem(Map<String, byte[]> files) {
    this.files = files;
  }

  public Map<String, byte[]> getFiles() {
    return files;
  }
}
