package questioner.tools;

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

  /** Adds the class unless it belongs to a source that is not wanted. */
  static void addClass(byte[] bytes, List<Source> wanted, Map<String, byte[]> classes) {
    ClassNode type = Instructions.read(bytes, 0);
    boolean isCopied = type.name.contains("$$inlined$"); // An object from an inline function, as sortedBy makes.
    Source source = wanted.stream().filter(each -> each.name().equals(type.sourceFile)).findFirst().orElse(null);
    if (source == null && !isCopied && type.sourceFile != null) {
      return;
    }
    int lastLine = source == null || isCopied ? 0 : source.lineOf(source.text().length());
    type.methods.forEach(method -> dropLinesAfter(lastLine, method.instructions));
    type.sourceDebug = null;
    if (type.invisibleAnnotations != null) {
      type.invisibleAnnotations.removeIf(annotation -> annotation.desc.endsWith("/SourceDebugExtension;"));
    }
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    classes.put(type.name.replace('/', '.'), writer.toByteArray());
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
