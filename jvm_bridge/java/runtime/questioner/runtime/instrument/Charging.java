package questioner.runtime.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;
import questioner.runtime.meter.LibraryCosts;

/** Shows {@link LibraryCosts} what a method hands to the library, and the strings and arrays that it gets back. */
final class Charging {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Redirects.Target CONTAINS = new Redirects.Target(LibraryCosts.class, "contains");
  /** A stream calls these by reference, where there is no call to charge. */
  private static final Redirects REFERENCED =
      new Redirects(Map.of(
          "java/util/List.contains(Ljava/lang/Object;)Z", CONTAINS,
          "java/util/ArrayList.contains(Ljava/lang/Object;)Z", CONTAINS));

  private Charging() {}

  static void apply(MethodNode method) {
    int firstSpare = method.maxLocals;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof MethodInsnNode call && isLibrary(call.owner)) {
        method.instructions.insertBefore(call, chargeForCall(call, method, firstSpare));
        chargeForResult(method.instructions, call, Type.getReturnType(call.desc));
      } else if (instruction instanceof InvokeDynamicInsnNode concatenation) {
        chargeForResult(method.instructions, concatenation, Type.getReturnType(concatenation.desc));
      } else if (instruction.getOpcode() == NEWARRAY || instruction.getOpcode() == ANEWARRAY) {
        chargeForResult(method.instructions, instruction, Type.getType(Object[].class));
      }
    }
    REFERENCED.apply(method);
  }

  private static boolean isLibrary(String owner) {
    return owner.matches("(java/|\\[|kotlin/collections/|kotlin/text/).*");
  }

  /** The operands are set aside in spare locals, where they can be read twice. */
  private static InsnList chargeForCall(MethodInsnNode call, MethodNode method, int firstSpare) {
    boolean isConstructor = call.name.equals("<init>");
    List<Type> operands = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
    if (call.getOpcode() != INVOKESTATIC && !isConstructor) {
      operands.add(0, OBJECT);
    }
    InsnList stores = new InsnList();
    InsnList loads = new InsnList();
    List<Integer> objects = new ArrayList<>();
    List<Integer> numbers = new ArrayList<>();
    int slot = firstSpare;
    for (Type operand : operands) {
      stores.insert(new VarInsnNode(operand.getOpcode(ISTORE), slot));
      loads.add(new VarInsnNode(operand.getOpcode(ILOAD), slot));
      if (operand.getSort() >= Type.ARRAY || operand.getSort() == Type.INT) {
        (operand.getSort() == Type.INT ? numbers : objects).add(slot);
      }
      slot += operand.getSize();
    }
    method.maxLocals = Math.max(method.maxLocals, slot);
    stores.add(new LdcInsnNode(isConstructor ? call.owner.substring(call.owner.lastIndexOf('/') + 1) : call.name));
    for (int i = 0; i < 2; i++) {
      stores.add(i < objects.size() ? new VarInsnNode(ALOAD, objects.get(i)) : new InsnNode(ACONST_NULL));
    }
    for (int i : new int[] {0, numbers.size() - 1}) {
      stores.add(numbers.isEmpty() ? new InsnNode(ICONST_M1) : new VarInsnNode(ILOAD, numbers.get(i)));
    }
    stores.add(Instructions.call(LibraryCosts.class, "call(Ljava/lang/String;" + OBJECT + OBJECT + "II)V"));
    stores.add(loads);
    return stores;
  }

  private static void chargeForResult(InsnList code, AbstractInsnNode maker, Type result) {
    if (result.getSort() == Type.ARRAY || result.equals(Type.getType(String.class))) {
      MethodInsnNode charge = Instructions.call(LibraryCosts.class, "made(" + OBJECT + ")V");
      code.insert(maker, Instructions.of(new InsnNode(DUP), charge));
    }
  }
}
