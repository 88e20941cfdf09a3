package questioner.runtime.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.*;
import questioner.runtime.io.Disk;
import questioner.runtime.io.StandIns;

/** Points a class's use of files at {@link Disk}. What this does not know how to point there fails to link. */
final class FileRedirects {
  private static final Map<String, String> STAND_INS =
      Arrays.stream(StandIns.class.getClasses())
          .collect(Collectors.toMap(type -> "java/io/" + type.getSimpleName(), Type::getInternalName));
  private static final Redirects PATHS =
      new Redirects(
          Map.of(
              "java/nio/file/Path.of(Ljava/lang/String;[Ljava/lang/String;)Ljava/nio/file/Path;", disk("path"),
              "java/nio/file/Paths.get(Ljava/lang/String;[Ljava/lang/String;)Ljava/nio/file/Path;", disk("path"),
              "java/nio/file/Path.toFile()Ljava/io/File;", disk("toFile")));
  private static final Set<String> PRINTERS = Set.of("java/io/PrintWriter", "java/io/PrintStream");
  private static final String FILE = "Ljava/io/File;";
  private static final String STRING = "Ljava/lang/String;";

  private FileRedirects() {}

  private static Redirects.Target disk(String name) {
    return new Redirects.Target(Disk.class, name);
  }

  static byte[] apply(byte[] bytes) {
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    boolean mayNameFile = text.contains("(" + STRING + ")V") && PRINTERS.stream().anyMatch(text::contains);
    if (!mayNameFile && !text.contains("java/io/File") && !text.contains("java/nio/file/")) {
      return bytes;
    }
    ClassNode type = Instructions.read(bytes, 0);
    type.methods.forEach(FileRedirects::redirect);
    ClassWriter writer = new ClassWriter(0);
    type.accept(new ClassRemapper(writer, new SimpleRemapper(ASM9, STAND_INS)));
    return writer.toByteArray();
  }

  private static void redirect(MethodNode method) {
    PATHS.apply(method);
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof MethodInsnNode call && opensFile(call.owner, call.name, call.desc)) {
        openFirstArgument(method.instructions, call);
      } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
        Instructions.replaceMethodReferences(dynamic, handle ->
            opensFile(handle.getOwner(), handle.getName(), handle.getDesc())
                ? new Handle(H_NEWINVOKESPECIAL, handle.getOwner(), "<init>", "(" + FILE + ")V", false) : handle);
      }
    }
  }

  private static boolean opensFile(String owner, String name, String descriptor) {
    boolean isPrinter = PRINTERS.contains(owner);
    return name.equals("<init>")
        && (descriptor.startsWith("(" + FILE) && (isPrinter || owner.equals("java/util/Scanner"))
        || descriptor.startsWith("(" + STRING) && isPrinter);
  }

  /** Turns {@code new Scanner(file)} into {@code new Scanner(Disk.read(file))}, and likewise for printers. */
  private static void openFirstArgument(InsnList code, MethodInsnNode constructor) {
    Type[] parameters = Type.getArgumentTypes(constructor.desc);
    boolean writes = PRINTERS.contains(constructor.owner);
    Type stream = Type.getObjectType(writes ? "java/io/OutputStream" : "java/io/InputStream");
    MethodInsnNode open =
        Instructions.call(Disk.class, (writes ? "write" : "read") + Type.getMethodDescriptor(stream, parameters[0]));
    code.insertBefore(constructor, parameters.length == 2
        ? Instructions.of(new InsnNode(SWAP), open, new InsnNode(SWAP)) : Instructions.of(open));
    parameters[0] = stream;
    constructor.desc = Type.getMethodDescriptor(Type.VOID_TYPE, parameters);
  }
}
