package questioner.runtime.instrument;

import static org.objectweb.asm.Opcodes.*;

import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;
import questioner.runtime.meter.Timeouts;

/** Takes time limits and threads out of tests, since only the one thread has a meter. */
final class TestTimeouts {
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final String RULE = "Lorg/junit/rules/Timeout;";
  private static final String MAKES_THREADS = "java/lang/Thread\\.(<init>|of.*|start.*)|kotlin/concurrent/ThreadsKt\\..*"
      + "|java/util/concurrent/(Executors\\..*|\\w+(Executor|Pool)\\..*|CompletableFuture\\.\\w+Async)"
      + "|java/.*\\.parallel\\w*";

  private TestTimeouts() {}

  static void remove(ClassNode type) {
    type.fields.stream().filter(field -> field.desc.equals(RULE)).forEach(field -> field.visibleAnnotations = null);
    for (MethodNode method : type.methods) {
      removeAssertions(method);
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call && (call.owner + "." + call.name).matches(MAKES_THREADS)) {
          method.instructions.insertBefore(call, Instructions.call(Timeouts.class, "refuseThreads()V"));
        }
      }
      if (method.desc.endsWith(")" + RULE)) {
        method.visibleAnnotations = null;
      }
      for (AnnotationNode mark : Instructions.orNone(method.visibleAnnotations)) {
        int at = mark.desc.equals("Lorg/junit/Test;") && mark.values != null ? mark.values.indexOf("timeout") : -1;
        if (at >= 0) {
          mark.values.set(at + 1, 0L);
        }
      }
    }
  }

  private static void removeAssertions(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof InvokeDynamicInsnNode dynamic) { // A reference to one is made to fail to link.
        Instructions.replaceMethodReferences(dynamic, handle -> isTimeout(handle.getName(), handle.getDesc())
            ? new Handle(H_INVOKESTATIC, handle.getOwner(), "absent", handle.getDesc(), false) : handle);
      } else if (instruction instanceof MethodInsnNode call && isTimeout(call.name, call.desc)) {
        Type[] parameters = Type.getArgumentTypes(call.desc);
        boolean isSecond = call.owner.endsWith("Kt") && parameters.length > 2;
        method.instructions.insert(call, Instructions.of(
            new InsnNode(parameters.length == 2 ? ACONST_NULL : NOP),
            new InsnNode(isSecond ? ICONST_1 : ICONST_0),
            new LdcInsnNode(parameters[isSecond ? 2 : 1]),
            Instructions.call(Timeouts.class, "run(" + OBJECT.repeat(3) + "ZLjava/lang/Class;)" + OBJECT),
            new InsnNode(call.desc.endsWith(")V") ? POP : NOP)));
        method.instructions.remove(call);
      }
    }
  }

  /** Whatever its owner, since a test's class may inherit it. */
  private static boolean isTimeout(String name, String descriptor) {
    return name.startsWith("assertTimeout")
        && descriptor.matches("\\(Ljava/time/Duration;.*(org/junit/jupiter/api/function/|Function0).*");
  }
}
