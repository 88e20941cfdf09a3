package questioner.runtime.inspect;

import static org.objectweb.asm.Opcodes.*;

import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/**
 * Calls that leave out Kotlin's default arguments.
 *
 * <p>They go through a twin that the compiler writes. It takes any receiver, every argument, a mask with a bit for each
 * argument that was left out, and a marker that is always null.
 */
public final class DefaultArguments {
  private DefaultArguments() {}

  /** The masks for leaving out the last parameter, the last two, and so on while they have default values. */
  static List<Integer> masks(ClassNode owner, Executable full) {
    List<Integer> masks = new ArrayList<>();
    for (MethodNode twin : owner.methods) {
      if ((twin.access & ACC_SYNTHETIC) != 0 && twinSignature(full).equals(twin.name + twin.desc)) {
        Type[] parameters = Type.getArgumentTypes(twin.desc);
        int self = (twin.access & ACC_STATIC) == 0 ? 1 : 0;
        int slot = self + Arrays.stream(parameters).limit(parameters.length - 2).mapToInt(Type::getSize).sum();
        Map<Integer, Integer> bits = bitsBySlot(twin, slot);
        int mask = 0;
        for (int i = parameters.length - 3; i >= 0 && bits.containsKey(slot - parameters[i].getSize()); i--) {
          slot -= parameters[i].getSize();
          mask |= bits.get(slot);
          masks.add(mask);
        }
      }
    }
    return masks;
  }

  /** Each default value is filled in by {@code if ((mask & bit) != 0) parameter = value}. */
  private static Map<Integer, Integer> bitsBySlot(MethodNode twin, int maskSlot) {
    Map<Integer, Integer> bits = new HashMap<>();
    for (AbstractInsnNode instruction : twin.instructions) {
      if (instruction instanceof VarInsnNode load && load.var == maskSlot
          && load.getNext().getNext() instanceof InsnNode and && and.getOpcode() == IAND
          && and.getNext() instanceof JumpInsnNode skip
          && lastBefore(skip.label) instanceof VarInsnNode store) {
        bits.put(store.var, constant(load.getNext()));
      }
    }
    return bits;
  }

  private static AbstractInsnNode lastBefore(AbstractInsnNode marker) {
    return marker.getOpcode() < 0 ? lastBefore(marker.getPrevious()) : marker;
  }

  private static int constant(AbstractInsnNode push) {
    if (push instanceof LdcInsnNode pooled) {
      return (Integer) pooled.cst;
    }
    return push instanceof IntInsnNode small ? small.operand : push.getOpcode() - ICONST_0;
  }

  public static String twinSignature(Executable full) {
    String parameters = (takesReceiver(full) ? Type.getDescriptor(full.getDeclaringClass()) : "")
        + Arrays.stream(full.getParameterTypes()).map(Type::getDescriptor).collect(Collectors.joining());
    return full instanceof Method method
        ? full.getName() + "$default(" + parameters + "ILjava/lang/Object;)" + Type.getReturnType(method)
        : "<init>(" + parameters + "ILkotlin/jvm/internal/DefaultConstructorMarker;)V";
  }

  public static Object[] twinArguments(Executable full, Object receiver, Object[] given, int mask) {
    List<Object> arguments = new ArrayList<>(Arrays.asList(given));
    Arrays.stream(full.getParameterTypes()).skip(given.length)
        .forEach(omitted -> arguments.add(Array.get(Array.newInstance(omitted, 1), 0)));
    if (takesReceiver(full)) {
      arguments.add(0, receiver);
    }
    arguments.addAll(Arrays.asList(mask, null));
    return arguments.toArray();
  }

  private static boolean takesReceiver(Executable full) {
    return full instanceof Method && !Modifier.isStatic(full.getModifiers());
  }
}
