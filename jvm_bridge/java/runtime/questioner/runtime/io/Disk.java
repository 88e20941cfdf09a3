package questioner.runtime.io;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files that the current call finds. They are in memory, and are made when it first looks. */
public final class Disk {
  private static final ThreadLocal<Disk> OWN = ThreadLocal.withInitial(Disk::new);
  private static final long CAPACITY_BYTES = 16 << 20;
  private static final int BLOCK_BYTES = 512;

  private Map<String, byte[]> contents = Map.of();
  private FileSystem system;

  public static Disk current() {
    return OWN.get();
  }

  public void mount(Map<String, byte[]> files) {
    contents = files;
    if (system != null) {
      try {
        system.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      system = null;
    }
  }

  /** Every file and folder as it is now. A folder has no bytes. */
  public Map<String, byte[]> contents() {
    Map<String, byte[]> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(system().getPath("/"))) {
      for (Path path : paths.skip(1).toList()) {
        files.put(path.toString().substring(1), Files.isDirectory(path) ? null : Files.readAllBytes(path));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }

  /** The files that differ from those that were mounted. One that is gone has no bytes. */
  public Map<String, byte[]> changes() {
    if (system == null) {
      return Map.of();
    }
    Map<String, byte[]> changes = contents();
    changes.values().removeIf(Objects::isNull);
    contents.forEach((name, before) -> {
      String path = system.getPath(name).toAbsolutePath().normalize().toString().substring(1);
      if (Arrays.equals(before, changes.get(path))) {
        changes.remove(path);
      } else {
        changes.putIfAbsent(path, null);
      }
    });
    return changes;
  }

  private FileSystem system() {
    if (system == null) {
      system = Jimfs.newFileSystem(Configuration.unix().toBuilder()
          .setWorkingDirectory("/").setBlockSize(BLOCK_BYTES).setMaxSize(CAPACITY_BYTES).build());
      new TreeMap<>(contents).forEach((name, bytes) -> create(system.getPath(name).toAbsolutePath(), bytes));
    }
    return system;
  }

  private static void create(Path path, byte[] bytes) {
    try {
      Files.createDirectories(bytes == null ? path : path.getParent());
      if (bytes != null) {
        Files.write(path, bytes);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Path path(String first, String... more) {
    return current().system().getPath(first, more);
  }

  public static StandIns.File toFile(Path path) {
    return new StandIns.File(path.toString());
  }

  public static InputStream read(StandIns.File file) throws FileNotFoundException {
    try {
      return Files.newInputStream(file.toPath());
    } catch (IOException e) {
      throw new FileNotFoundException(file + " (No such file or directory)");
    }
  }

  public static OutputStream write(String name) throws FileNotFoundException {
    return write(new StandIns.File(name));
  }

  public static OutputStream write(StandIns.File file) throws FileNotFoundException {
    return write(file, false);
  }

  static OutputStream write(StandIns.File file, boolean append) throws FileNotFoundException {
    try {
      return Files.newOutputStream(file.toPath(), StandardOpenOption.CREATE,
          append ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING);
    } catch (IOException e) {
      throw new FileNotFoundException(file + " (No such file or directory)");
    }
  }
}
