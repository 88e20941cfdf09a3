package questioner.tools;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;
import questioner.runtime.compile.Compilation.Source;
import questioner.runtime.instrument.Instructions;

/**
 * Makes code that Kotlin copied from an inline function look like the library call that it stands for.
 *
 * <p>The compiler numbers such code with lines past the end of the file. Without them it belongs to the line of the
 * call, and counts as no line of the student's.
 */
final class InlinedCode {
  private InlinedCode() {}

  /** Those of the compiled classes that belong to the wanted sources, by name. */
  static Map<String, byte[]> classesOf(List<Source> wanted, List<byte[]> compiled) {
    Map<String, Integer> lastLines = new HashMap<>();
    wanted.forEach(source -> lastLines.put(source.name(), source.lineOf(source.text().length())));
    List<ClassNode> types = compiled.stream().map(bytes -> Instructions.read(bytes, 0)).toList();
    List<ClassNode> written =
        types.stream().filter(it -> !isMadeUp(it) && lastLines.containsKey(it.sourceFile)).toList();
    Map<String, byte[]> classes = new HashMap<>();
    for (ClassNode type : written) {
      classes.put(type.name.replace('/', '.'), cutOff(type, lastLines.get(type.sourceFile)));
    }
    for (ClassNode type : types) {
      if (isMadeUp(type) && written.stream().anyMatch(owner -> type.name.startsWith(owner.name + "$"))) {
        classes.put(type.name.replace('/', '.'), cutOff(type, 0));
      }
    }
    return classes;
  }

  /** Such as the comparator that sortedBy makes. It names the library's source, or none. */
  private static boolean isMadeUp(ClassNode type) {
    return type.name.contains("$$inlined$") || type.sourceFile == null;
  }

  private static byte[] cutOff(ClassNode type, int lastLine) {
    type.methods.forEach(method -> dropLinesAfter(lastLine, method.instructions));
    type.sourceDebug = null;
    if (type.invisibleAnnotations != null) {
      type.invisibleAnnotations.removeIf(annotation -> annotation.desc.endsWith("/SourceDebugExtension;"));
    }
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  private static void dropLinesAfter(int lastLine, InsnList code) {
    boolean isInlined = false;
    for (AbstractInsnNode instruction : code.toArray()) {
      if (instruction instanceof LineNumberNode number) {
        isInlined = number.line > lastLine;
        if (isInlined) {
          code.remove(number);
        }
      } else if (isInlined && instruction.getOpcode() == Opcodes.ATHROW) {
        code.insertBefore(instruction, new InsnNode(Opcodes.NOP)); // Metering reads this as the library's throw.
      }
    }
  }
}
