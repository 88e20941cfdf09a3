package questioner.runtime.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.util.Map;
import java.util.Set;
import org.objectweb.asm.tree.*;
import questioner.runtime.meter.OtherOrder;

/** Gives a method hash tables that iterate in another order, which their contract allows. */
final class Reordering {
  private static final Map<String, String> TABLES =
      Map.of("java/util/HashMap", "java/util/LinkedHashMap", "java/util/HashSet", "java/util/LinkedHashSet");
  private static final Set<String> COLLECTORS = Set.of("toSet", "toMap", "groupingBy");
  private static final String COLLECTOR = "Ljava/util/stream/Collector;";

  private Reordering() {}

  static void apply(ClassNode type, MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof TypeInsnNode made && made.getOpcode() == NEW && !made.desc.equals(type.superName)) {
        made.desc = TABLES.getOrDefault(made.desc, made.desc);
      } else if (instruction instanceof MethodInsnNode call && call.name.equals("<init>")) {
        call.owner = call.owner.equals(type.superName) ? call.owner : TABLES.getOrDefault(call.owner, call.owner);
      } else if (instruction instanceof MethodInsnNode call && collectsIntoTable(call)) {
        method.instructions.insert(call, Instructions.call(OtherOrder.class, "of(" + COLLECTOR + ")" + COLLECTOR));
      }
    }
  }

  private static boolean collectsIntoTable(MethodInsnNode call) {
    return call.owner.equals("java/util/stream/Collectors") && COLLECTORS.contains(call.name)
        && !call.desc.contains("Supplier");
  }
}
