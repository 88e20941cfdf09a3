package questioner.runtime.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.*;

/** Rewrites tests that were compiled beside the solution, so that they use another program. */
public final class LinkedTests {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Method DISPATCH = Method.getMethod("Object call(int, Object, Object[])");

  private final Map<String, Integer> operations;
  private final UnaryOperator<String> names;
  private final Map<String, byte[]> program;
  private final Type dispatcher;

  /**
   * @param operations each one's number, by {@code owner.name(descriptor)} in the solution
   * @param names gives the program's name for each class
   * @param dispatcher has a static {@code call}, which takes an operation's number, a receiver and arguments
   */
  public LinkedTests(Map<String, Integer> operations, UnaryOperator<String> names, Map<String, byte[]> program,
      Class<?> dispatcher) {
    this.operations = operations;
    this.names = names;
    this.program = program;
    this.dispatcher = Type.getType(dispatcher);
  }

  public byte[] link(byte[] tests) {
    ClassNode type = Instructions.read(tests, 0);
    for (MethodNode method : (type.access & ACC_INTERFACE) == 0 ? List.copyOf(type.methods) : List.<MethodNode>of()) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        link(type, method, instruction);
      }
    }
    type.innerClasses.removeIf(inner -> !renamed(inner.name).equals(inner.name));
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(new ClassRemapper(writer, new Remapper(ASM9) {
      @Override
      public String map(String name) {
        return renamed(name);
      }
    }));
    return writer.toByteArray();
  }

  private String renamed(String name) {
    return names.apply(name.replace('/', '.')).replace('.', '/');
  }

  private void link(ClassNode type, MethodNode method, AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call && !isOnItsParent(type, call)) {
      Handle bridge = bridge(type, call.owner, call.name, call.desc, call.getOpcode() == INVOKESTATIC);
      if (bridge != null && call.name.equals("<init>")) { // Two references to an object that is never made lie below.
        method.instructions.insert(
            call, Instructions.of(new InsnNode(DUP_X2), new InsnNode(POP), new InsnNode(POP), new InsnNode(POP)));
      }
      if (bridge != null) {
        method.instructions.set(call, new MethodInsnNode(INVOKESTATIC, type.name, bridge.getName(), bridge.getDesc()));
      }
    } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      Instructions.replaceMethodReferences(dynamic, it -> {
        Handle bridge = bridge(type, it.getOwner(), it.getName(), it.getDesc(), it.getTag() == H_INVOKESTATIC);
        return bridge == null ? it : bridge;
      });
    } else if (instruction instanceof FieldInsnNode field && isAnAbsentSingleton(field)) {
      method.instructions.set(field, new InsnNode(ACONST_NULL));
    }
  }

  private static boolean isOnItsParent(ClassNode type, MethodInsnNode call) {
    return call.getOpcode() == INVOKESPECIAL && call.owner.equals(type.superName);
  }

  /** Kotlin reaches the functions of an object or a companion through one, and the dispatcher has no need of it. */
  private boolean isAnAbsentSingleton(FieldInsnNode field) {
    if (field.getOpcode() != GETSTATIC || !List.of("INSTANCE", "Companion").contains(field.name)) {
      return false;
    }
    String owner = renamed(field.owner);
    byte[] own = program.get(owner.replace('/', '.'));
    return own == null ? owner.equals(OBJECT.getInternalName())
        : Instructions.read(own, 0).fields.stream().noneMatch(each -> each.name.equals(field.name));
  }

  /** A static method that takes and leaves on the stack what the call does. Null unless it is of an operation. */
  private Handle bridge(ClassNode type, String owner, String name, String descriptor, boolean isStatic) {
    Integer operation = operations.get(owner + "." + name + descriptor);
    if (operation == null) {
      return null;
    }
    boolean makes = name.equals("<init>");
    int receivers = isStatic || makes ? 0 : 1;
    List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(descriptor)));
    parameters.addAll(0, List.of(Type.getObjectType(owner)).subList(0, receivers));
    Type result = makes ? Type.getObjectType(owner) : Type.getReturnType(descriptor);
    Method bridge = new Method("operation$" + operation, result, parameters.toArray(Type[]::new));
    if (type.methods.stream().noneMatch(each -> each.name.equals(bridge.getName()))) {
      int access = ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC;
      write(new GeneratorAdapter(access, bridge, null, null, type), operation, receivers);
    }
    return new Handle(H_INVOKESTATIC, type.name, bridge.getName(), bridge.getDescriptor(), false);
  }

  private void write(GeneratorAdapter code, int operation, int receivers) {
    Type[] parameters = code.getArgumentTypes();
    code.push(operation);
    if (receivers > 0) {
      code.loadArg(0);
    } else {
      code.visitInsn(ACONST_NULL);
    }
    code.push(parameters.length - receivers);
    code.newArray(OBJECT);
    for (int at = receivers; at < parameters.length; at++) {
      code.dup();
      code.push(at - receivers);
      code.loadArg(at);
      code.valueOf(parameters[at]);
      code.arrayStore(OBJECT);
    }
    code.invokeStatic(dispatcher, DISPATCH);
    code.unbox(code.getReturnType());
    code.returnValue();
    code.endMethod();
  }
}
