package questioner.runtime.instrument;

import java.util.List;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/** Short ways to read and write bytecode. */
public final class Instructions {
  private Instructions() {}

  public static ClassNode read(byte[] bytes, int readerFlags) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, readerFlags);
    return type;
  }

  /** ASM has null for an empty list. */
  public static <T> List<T> orNone(List<T> items) {
    return items == null ? List.of() : items;
  }

  static InsnList of(AbstractInsnNode... instructions) {
    InsnList code = new InsnList();
    for (AbstractInsnNode instruction : instructions) {
      code.add(instruction);
    }
    return code;
  }

  /** Of a static method, by its name and descriptor. */
  static MethodInsnNode call(Class<?> owner, String signature) {
    int split = signature.indexOf('(');
    return new MethodInsnNode(
        Opcodes.INVOKESTATIC, Type.getInternalName(owner), signature.substring(0, split), signature.substring(split));
  }

  /** Skips labels, frames and line numbers. */
  static AbstractInsnNode firstReal(AbstractInsnNode from) {
    AbstractInsnNode instruction = from;
    while (instruction != null && instruction.getOpcode() < 0) {
      instruction = instruction.getNext();
    }
    return instruction;
  }

  static void replaceMethodReferences(InvokeDynamicInsnNode dynamic, UnaryOperator<Handle> replace) {
    for (int i = 0; i < dynamic.bsmArgs.length; i++) {
      if (dynamic.bsmArgs[i] instanceof Handle handle) {
        dynamic.bsmArgs[i] = replace.apply(handle);
      }
    }
  }
}
