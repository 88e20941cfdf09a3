package questioner.runtime.inspect;

import static org.objectweb.asm.Opcodes.*;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;
import questioner.runtime.instrument.Instructions;
import questioner.runtime.instrument.Loader;

/** Lists everything outside itself that bytecode refers to. The gate, in Python, judges the list. */
public final class LibraryUses {
  /**
   * The first use of one class or member.
   *
   * @param use "class", "member", "bootstrap", or "override" for a method the JVM itself would call
   * @param owner the class that the code names, or for an inherited member its first library ancestor
   * @param declarer the class that declares the member
   */
  public record Use(
      String use, String owner, String declarer, String name, String descriptor, String file, int line,
      boolean isThirdParty) {}

  private static final ClassValue<Set<String>> DECLARED =
      new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
          Set<String> members = new HashSet<>(Shapes.declaredBy(type).keySet());
          for (Field field : type.getDeclaredFields()) {
            members.add(field.getName() + Type.getDescriptor(field.getType()));
          }
          return members;
        }
      };

  private final Map<String, Use> found = new LinkedHashMap<>();
  private final ClassLoader loader;
  private String file;
  private int line;

  private LibraryUses(ClassLoader loader) {
    this.loader = loader;
  }

  public static List<Use> in(List<ClassNode> classes, ClassLoader loader) throws ClassNotFoundException {
    LibraryUses references = new LibraryUses(loader);
    for (ClassNode type : classes) {
      references.scan(type);
    }
    return new ArrayList<>(references.found.values());
  }

  private void scan(ClassNode type) throws ClassNotFoundException {
    file = type.sourceFile;
    scanMarks(type.visibleAnnotations);
    for (FieldNode field : type.fields) {
      if (scanMarks(field.visibleAnnotations)) {
        useAsMadeFromText(Type.getType(field.desc));
      }
    }
    for (MethodNode method : type.methods) {
      scanMarks(method);
      for (AbstractInsnNode instruction : method.instructions) {
        scan(instruction);
      }
      for (TryCatchBlockNode block : method.tryCatchBlocks) {
        useClass(block.type == null ? null : Type.getObjectType(block.type));
      }
      if (method.name.equals("finalize") && method.desc.equals("()V") || (method.access & ACC_NATIVE) != 0) {
        add("override", Object.class, Object.class, method.name, method.desc);
      }
    }
    useClass(Type.getObjectType(type.superName));
    for (String implemented : type.interfaces) {
      useClass(Type.getObjectType(implemented));
    }
  }

  private void scanMarks(MethodNode method) throws ClassNotFoundException {
    line = Arrays.stream(method.instructions.toArray()).filter(LineNumberNode.class::isInstance)
        .mapToInt(each -> ((LineNumberNode) each).line).findFirst().orElse(line);
    List<AnnotationNode>[] onParameters = method.visibleParameterAnnotations;
    for (int at = 0; onParameters != null && at < onParameters.length; at++) {
      scanMarks(onParameters[at]);
    }
    if (scanMarks(method.visibleAnnotations)) {
      for (Type parameter : Type.getArgumentTypes(method.desc)) {
        useAsMadeFromText(parameter);
      }
    }
  }

  /** JUnit does what its annotations say. Returns whether any is JUnit's, or the program's own and so may hold one. */
  private boolean scanMarks(List<AnnotationNode> marks) throws ClassNotFoundException {
    boolean mayBeOfJUnit = false;
    for (AnnotationNode mark : Instructions.orNone(marks)) {
      boolean isOfJUnit = mark.desc.startsWith("Lorg/junit/");
      boolean isOwnInTests = !mark.desc.contains("/") && loader.getResource("org/junit/Test.class") != null;
      mayBeOfJUnit |= isOfJUnit || isOwnInTests;
      if (isOfJUnit) {
        useClass(Type.getType(mark.desc));
        scanMarkValue(mark.values, mark.desc.endsWith("/MethodSource;"));
      }
    }
    return mayBeOfJUnit;
  }

  private void scanMarkValue(Object value, boolean namesMethods) throws ClassNotFoundException {
    if (value instanceof List<?> values) {
      for (Object each : values) {
        scanMarkValue(each, namesMethods);
      }
    } else if (value instanceof AnnotationNode nested) {
      scanMarks(List.of(nested));
    } else if (value instanceof Type type) {
      useClass(type);
    } else if (namesMethods && value instanceof String name && name.matches("(?s).*\\..*#.*")) {
      found.put(name, new Use("member", name, name, "", "", file, line, false)); // All our classes are in no package.
    }
  }

  /** JUnit makes an argument of any type from text, with whichever constructor or factory takes one. */
  private void useAsMadeFromText(Type type) throws ClassNotFoundException {
    useClass(type);
    if (type.getSort() == Type.OBJECT && !type.getClassName().startsWith("java.lang.")) {
      for (Map.Entry<String, Executable> member : Shapes.declaredBy(loader.loadClass(type.getClassName())).entrySet()) {
        Executable maker = member.getValue();
        boolean isMaker = maker instanceof Constructor<?> || Modifier.isStatic(maker.getModifiers());
        boolean takesText = maker.getParameterCount() == 1 && maker.getParameterTypes()[0].isInstance("");
        if (isMaker && takesText && !Modifier.isPrivate(maker.getModifiers())) {
          String[] parts = member.getKey().split("(?=\\()");
          useMember("member", type.getInternalName(), parts[0], parts[1]);
        }
      }
    }
  }

  private void scan(AbstractInsnNode instruction) throws ClassNotFoundException {
    if (instruction instanceof LineNumberNode number) {
      line = number.line;
    } else if (instruction instanceof MethodInsnNode call) {
      useMember("member", call.owner, call.name, call.desc);
    } else if (instruction instanceof FieldInsnNode field) {
      useMember("member", field.owner, field.name, field.desc);
    } else if (instruction instanceof TypeInsnNode typed) {
      useClass(Type.getObjectType(typed.desc));
    } else if (instruction instanceof MultiANewArrayInsnNode array) {
      useClass(Type.getType(array.desc));
    } else if (instruction instanceof LdcInsnNode constant) {
      useConstant(constant.cst);
    } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      useBootstrap(dynamic.bsm, dynamic.bsmArgs);
    }
  }

  private void useBootstrap(Handle bootstrap, Object[] arguments) throws ClassNotFoundException {
    useMember("bootstrap", bootstrap.getOwner(), bootstrap.getName(), bootstrap.getDesc());
    for (Object argument : arguments) {
      useConstant(argument);
    }
  }

  private void useConstant(Object constant) throws ClassNotFoundException {
    if (constant instanceof Handle handle) {
      useMember("member", handle.getOwner(), handle.getName(), handle.getDesc());
    } else if (constant instanceof ConstantDynamic dynamic) {
      Object[] arguments = new Object[dynamic.getBootstrapMethodArgumentCount()];
      Arrays.setAll(arguments, dynamic::getBootstrapMethodArgument);
      useBootstrap(dynamic.getBootstrapMethod(), arguments);
    } else if (constant instanceof Type type) {
      useClass(type);
    }
  }

  private void useClass(Type type) throws ClassNotFoundException {
    Type element = type != null && type.getSort() == Type.ARRAY ? type.getElementType() : type;
    if (element != null && element.getSort() == Type.OBJECT) {
      Class<?> named = loader.loadClass(element.getClassName());
      if (!isOwn(named)) {
        add("class", named, named, "", "");
      }
    }
  }

  private void useMember(String use, String owner, String name, String descriptor) throws ClassNotFoundException {
    Class<?> named = owner.startsWith("[") ? Object.class : loader.loadClass(owner.replace('/', '.'));
    Class<?> declarer = declarer(named, name + descriptor);
    if (!isOwn(declarer)) {
      add(use, isOwn(named) ? declarer : named, declarer, name, descriptor);
    }
  }

  /** Superclasses come before interfaces, as in the JVM's own resolution. */
  private static Class<?> declarer(Class<?> named, String member) {
    Deque<Class<?>> candidates = new ArrayDeque<>();
    for (Class<?> type = named; type != null; type = type.getSuperclass()) {
      candidates.add(type);
    }
    Set<Class<?>> queued = new HashSet<>();
    while (!candidates.isEmpty()) {
      Class<?> type = candidates.remove();
      if (DECLARED.get(type).contains(member)) {
        return type;
      }
      Arrays.stream(type.getInterfaces()).filter(queued::add).forEach(candidates::add);
    }
    return DECLARED.get(Object.class).contains(member) ? Object.class : named;
  }

  private static boolean isOwn(Class<?> type) {
    return type.getClassLoader() instanceof Loader;
  }

  private void add(String use, Class<?> owner, Class<?> declarer, String name, String descriptor) {
    boolean isThirdParty = declarer.getClassLoader() instanceof java.net.URLClassLoader
        && !declarer.getName().startsWith("kotlin.");
    Use reference =
        new Use(use, owner.getName(), declarer.getName(), name, descriptor, file, line, isThirdParty);
    found.putIfAbsent(use + owner.getName() + " " + name + descriptor, reference);
  }
}
