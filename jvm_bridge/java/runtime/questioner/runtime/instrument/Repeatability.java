package questioner.runtime.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;
import questioner.runtime.meter.FixedOrder;
import questioner.runtime.meter.Identities;

/** Hands what a method makes to {@link Identities} and {@link FixedOrder}. */
final class Repeatability {
  private static final Set<String> UNORDERED =
      Set.of(
          "java/util/Set.of", "java/util/Set.copyOf", "java/util/Map.of", "java/util/Map.ofEntries",
          "java/util/Map.copyOf", "java/util/stream/Collectors.toUnmodifiableSet",
          "java/util/stream/Collectors.toUnmodifiableMap");

  private Repeatability() {}

  static void apply(MethodNode method) {
    InsnList code = method.instructions;
    Deque<TypeInsnNode> unconstructed = new ArrayDeque<>();
    for (AbstractInsnNode instruction : code.toArray()) {
      int opcode = instruction.getOpcode();
      if (opcode == NEW) {
        unconstructed.push((TypeInsnNode) instruction);
      } else if (instruction instanceof MethodInsnNode call && call.name.equals("<init>")) {
        boolean isNew = !unconstructed.isEmpty() && unconstructed.peek().desc.equals(call.owner);
        if (isNew && isKept(unconstructed.pop())) {
          code.insert(call, assigning(new InsnNode(DUP), "assign"));
        } else if (!isNew && method.name.equals("<init>")) { // The rest of a constructor may hash `this`.
          code.insert(call, assigning(new VarInsnNode(ALOAD, 0), "assign"));
        }
      } else if (instruction instanceof MethodInsnNode call && UNORDERED.contains(call.owner + "." + call.name)) {
        String result = Type.getReturnType(call.desc).getDescriptor();
        code.insert(call, Instructions.call(FixedOrder.class, "of(" + result + ")" + result));
      } else if (opcode == MULTIANEWARRAY) {
        code.insert(instruction, assigning(new InsnNode(DUP), "assignDeeply"));
      } else if (opcode == NEWARRAY || opcode == ANEWARRAY || makesArrayOrFunction(instruction)) {
        code.insert(instruction, assigning(new InsnNode(DUP), "assign"));
      }
    }
  }

  /** Whether the object is on the stack once it is constructed. */
  private static boolean isKept(TypeInsnNode allocation) {
    return Instructions.firstReal(allocation.getNext()).getOpcode() == DUP;
  }

  private static boolean makesArrayOrFunction(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return call.desc.contains(")[") || call.name.equals("clone") && call.desc.endsWith(";");
    }
    return instruction instanceof InvokeDynamicInsnNode dynamic && dynamic.bsm.getOwner().endsWith("LambdaMetafactory");
  }

  private static InsnList assigning(AbstractInsnNode load, String method) {
    return Instructions.of(load, Instructions.call(Identities.class, method + "(Ljava/lang/Object;)V"));
  }
}
