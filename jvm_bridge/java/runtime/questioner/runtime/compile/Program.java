package questioner.runtime.compile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.tree.ClassNode;
import questioner.runtime.inspect.Bytecode;
import questioner.runtime.inspect.CodeSize;
import questioner.runtime.inspect.LibraryUses;
import questioner.runtime.inspect.Likeness;
import questioner.runtime.inspect.Shapes;
import questioner.runtime.inspect.WrittenLines;
import questioner.runtime.instrument.Instructions;
import questioner.runtime.instrument.Instrumented;
import questioner.runtime.instrument.Loader;
import questioner.runtime.values.Json;

/** Compiled classes, and what can be learnt from them without running anything. */
public final class Program {
  record Facts(List<Shapes.ClassShape> classes, List<LibraryUses.Use> references, int size) {}

  public final Map<String, byte[]> classes;
  private final Map<Instrumented.Role, Instrumented> forms = new EnumMap<>(Instrumented.Role.class);

  public Program(Map<String, byte[]> classes) {
    this.classes = new TreeMap<>(classes);
  }

  public Instrumented as(Instrumented.Role role) {
    return forms.computeIfAbsent(role, wanted -> new Instrumented(classes, wanted));
  }

  public Program joined(Program other) {
    Program both = new Program(classes);
    both.classes.putAll(other.classes);
    return both;
  }

  public String writeJar() throws IOException {
    Path jar = Files.createTempFile("classes", ".jar");
    jar.toFile().deleteOnExit();
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey().replace('.', '/') + ".class"));
        zip.write(entry.getValue());
      }
    }
    return jar.toString();
  }

  /** Whether the probes still leave every method and class within the JVM's own size limits. */
  public boolean fitsWithProbes() {
    try {
      as(Instrumented.Role.GRADED);
      return true;
    } catch (MethodTooLargeException | ClassTooLargeException e) {
      return false;
    }
  }

  /** Loads the classes beside the common code, but initialises none of them. */
  public byte[] facts(Program common, ClassLoader libraries) throws ClassNotFoundException {
    ClassLoader loader = new Loader(classes, new Loader(common.as(Instrumented.Role.COMMON).classes, libraries));
    List<ClassNode> nodes = new ArrayList<>();
    List<Shapes.ClassShape> shapes = new ArrayList<>();
    for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
      ClassNode node = Instructions.read(entry.getValue(), ClassReader.SKIP_FRAMES);
      nodes.add(node);
      shapes.add(Shapes.of(node, loader.loadClass(entry.getKey())));
    }
    return Json.write(new Facts(shapes, LibraryUses.in(nodes, loader), CodeSize.of(nodes)));
  }

  /** The same for two programs that differ only in line numbers and the names of locals. */
  public String fingerprint() throws NoSuchAlgorithmException {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    for (byte[] bytes : classes.values()) {
      ClassWriter writer = new ClassWriter(0);
      new ClassReader(bytes).accept(writer, ClassReader.SKIP_DEBUG);
      digest.update(writer.toByteArray());
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  public byte[] likeness() throws NoSuchAlgorithmException {
    return Json.write(Likeness.of(classes.values()));
  }

  public byte[] bytecode() {
    return Json.write(classes.values().stream().map(Bytecode::of).toList());
  }

  public byte[] writtenLines() throws IOException {
    return Json.write(WrittenLines.in(classes));
  }
}
