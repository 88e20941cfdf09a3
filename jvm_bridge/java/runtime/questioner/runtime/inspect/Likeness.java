package questioner.runtime.inspect;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import questioner.runtime.instrument.Instructions;
import questioner.runtime.meter.Line;

/** A digest of classes whose lines have been numbered afresh and whose locals have lost their names. */
public record Likeness(String digest, List<Line> lines) {
  public static Likeness of(Collection<byte[]> classes) throws NoSuchAlgorithmException {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    Map<Line, Integer> numbers = new LinkedHashMap<>();
    boolean seesItself = false;
    for (byte[] bytes : classes) {
      ClassNode type = Instructions.read(bytes, ClassReader.SKIP_FRAMES);
      type.sourceDebug = null;
      for (MethodNode method : type.methods) {
        method.localVariables = null;
        seesItself |= !method.tryCatchBlocks.isEmpty();
        for (AbstractInsnNode instruction : method.instructions) {
          if (instruction instanceof LineNumberNode line) {
            line.line = numbers.computeIfAbsent(new Line(type.sourceFile, line.line), unseen -> numbers.size() + 1);
          }
          seesItself |= instruction instanceof MethodInsnNode call && call.name.endsWith("StackTrace");
        }
      }
      ClassWriter writer = new ClassWriter(0);
      type.accept(writer);
      digest.update(writer.toByteArray());
    }
    if (seesItself) { // An exception tells a program its own lines and names.
      classes.forEach(digest::update);
    }
    return new Likeness(HexFormat.of().formatHex(digest.digest()), List.copyOf(numbers.keySet()));
  }
}
