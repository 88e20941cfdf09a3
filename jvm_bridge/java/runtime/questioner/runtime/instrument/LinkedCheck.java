package questioner.runtime.instrument;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;

import java.util.List;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.*;

/** Moves an author's check into a class of its own, so that its uses of the question's types reach a student's. */
public final class LinkedCheck {
  private final ClassNode source;
  private final ClassNode moved = new ClassNode();

  private LinkedCheck(byte[] owner, String name) {
    source = Instructions.read(owner, 0);
    moved.visit(source.version, ACC_PUBLIC | ACC_SUPER, name.replace('.', '/'), null, "java/lang/Object", null);
  }

  /** With the private static methods that it calls. {@code names} gives the student's name for each type. */
  public static byte[] of(byte[] owner, String signature, String name, UnaryOperator<String> names) {
    LinkedCheck check = new LinkedCheck(owner, name);
    check.source.methods.stream().filter(each -> signature.equals(each.name + each.desc)).forEach(check::move);
    ClassWriter writer = new ClassWriter(0);
    check.moved.accept(new ClassRemapper(writer, new Remapper(org.objectweb.asm.Opcodes.ASM9) {
      @Override
      public String map(String type) {
        return type.equals(check.moved.name) ? type : names.apply(type.replace('/', '.')).replace('.', '/');
      }
    }));
    return writer.toByteArray();
  }

  private void move(MethodNode method) {
    if (moved.methods.contains(method)) {
      return;
    }
    moved.methods.add(method);
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call) {
        call.owner = homeOf(call.owner, call.name, call.desc);
      } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
        Instructions.replaceMethodReferences(dynamic, it -> new Handle(
            it.getTag(), homeOf(it.getOwner(), it.getName(), it.getDesc()), it.getName(), it.getDesc(),
            it.isInterface()));
      }
    }
  }

  private String homeOf(String owner, String name, String descriptor) {
    int helper = ACC_PRIVATE | ACC_STATIC;
    for (MethodNode method : owner.equals(source.name) ? source.methods : List.<MethodNode>of()) {
      if (method.name.equals(name) && method.desc.equals(descriptor) && (method.access & helper) == helper) {
        move(method);
        return moved.name;
      }
    }
    return owner;
  }
}
