package questioner.runtime.inspect;

import static org.objectweb.asm.Opcodes.*;

import java.lang.reflect.*;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.tree.*;

/** Describes what a class declares, in declaration order. questioner.model.shapes is the other half. */
public final class Shapes {
  record TypeShape(String kind, String name, List<TypeShape> arguments) {}

  record MemberShape(
      String name, String descriptor, int modifiers, TypeShape type, List<TypeShape> parameters,
      int line, String accessor, List<Integer> defaults) {
    MemberShape(String name, int modifiers, TypeShape type) {
      this(name, "", modifiers, type, List.of(), 0, null, List.of());
    }
  }

  public record ClassShape(
      String name, String file, int modifiers, String outer, TypeShape superclass,
      List<TypeShape> interfaces, List<TypeShape> variables, List<MemberShape> fields,
      List<MemberShape> methods, List<MemberShape> components, boolean isFile, boolean isSealed) {}

  private Shapes() {}

  public static ClassShape of(ClassNode node, Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    boolean isNamed = !type.isAnonymousClass() && !type.isLocalClass();
    return new ClassShape(
        type.getName(),
        node.sourceFile,
        type.getModifiers() | (isNamed ? 0 : ACC_SYNTHETIC),
        outer == null ? null : outer.getName(),
        type.getGenericSuperclass() == null ? null : shape(type.getGenericSuperclass()),
        shapes(type.getGenericInterfaces(), true),
        shapes(type.getTypeParameters(), true),
        fields(node, type),
        methods(node, type),
        components(type),
        isKotlinFile(node),
        type.isSealed() && !type.isEnum());
  }

  /** Kotlin's metadata gives the kind 2 to the class that holds a file's top-level functions. */
  private static boolean isKotlinFile(ClassNode node) {
    return node.visibleAnnotations != null && node.visibleAnnotations.stream().anyMatch(annotation ->
        annotation.desc.equals("Lkotlin/Metadata;")
            && annotation.values.get(annotation.values.indexOf("k") + 1).equals(2));
  }

  private static List<MemberShape> fields(ClassNode node, Class<?> type) {
    Map<String, Field> declared = new HashMap<>();
    Arrays.stream(type.getDeclaredFields()).forEach(field -> declared.put(field.getName(), field));
    List<MemberShape> fields = new ArrayList<>();
    for (FieldNode field : node.fields) {
      if ((field.access & ACC_SYNTHETIC) == 0) {
        TypeShape shape = shape(declared.get(field.name).getGenericType());
        fields.add(new MemberShape(field.name, field.access, shape));
      }
    }
    return fields;
  }

  private static List<MemberShape> methods(ClassNode node, Class<?> type) {
    Map<String, Executable> declared = declaredBy(type);
    List<MemberShape> methods = new ArrayList<>();
    for (MethodNode method : node.methods) {
      Executable executable = declared.get(method.name + method.desc);
      if (executable != null && !executable.isSynthetic()) {
        Type result = executable instanceof Method named ? named.getGenericReturnType() : void.class;
        methods.add(
            new MemberShape(
                method.name, method.desc, method.access, shape(result),
                shapes(executable.getGenericParameterTypes(), true), firstLine(method), accessor(method),
                DefaultArguments.masks(node, executable)));
      }
    }
    return methods;
  }

  private static List<MemberShape> components(Class<?> type) {
    return Arrays.stream(type.isRecord() ? type.getRecordComponents() : new RecordComponent[0])
        .map(part -> new MemberShape(part.getName(), 0, shape(part.getGenericType()))).toList();
  }

  private static int firstLine(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode number) {
        return number.line;
      }
    }
    return 0;
  }

  /** "getter" if the method hands out a field as it is, "setter" if it stores its one argument. */
  private static String accessor(MethodNode method) {
    List<Integer> opcodes = Arrays.stream(method.instructions.toArray()).map(AbstractInsnNode::getOpcode)
        .filter(opcode -> opcode >= 0).toList();
    if (opcodes.size() == 3 && opcodes.get(1) == GETFIELD) {
      return "getter";
    }
    boolean takesOneArgument = org.objectweb.asm.Type.getArgumentCount(method.desc) == 1;
    return takesOneArgument && method.name.startsWith("set") && opcodes.contains(PUTFIELD) ? "setter" : null;
  }

  private static List<TypeShape> shapes(Type[] types, boolean withBounds) {
    return Arrays.stream(types).map(type -> shape(type, withBounds)).toList();
  }

  private static TypeShape shape(Type type) {
    return shape(type, true);
  }

  /** Bounds are given one level deep, since {@code T extends Comparable<T>} has no bottom. */
  private static TypeShape shape(Type type, boolean withBounds) {
    if (type instanceof ParameterizedType generic) {
      String name = generic.getRawType().getTypeName();
      return new TypeShape("class", name, shapes(generic.getActualTypeArguments(), withBounds));
    } else if (type instanceof GenericArrayType array) {
      return new TypeShape("array", "", List.of(shape(array.getGenericComponentType(), withBounds)));
    } else if (type instanceof TypeVariable<?> variable) {
      return new TypeShape("variable", variable.getName(), withBounds
          ? shapes(variable.getBounds(), false) : List.of());
    } else if (type instanceof WildcardType wildcard) {
      return wildcard.getLowerBounds().length > 0
          ? new TypeShape("wildcard", "super", shapes(wildcard.getLowerBounds(), withBounds))
          : new TypeShape("wildcard", "extends", shapes(wildcard.getUpperBounds(), withBounds));
    }
    Class<?> plain = (Class<?>) type;
    return plain.isArray()
        ? new TypeShape("array", "", List.of(shape(plain.getComponentType(), withBounds)))
        : new TypeShape("class", plain.getName(), List.of());
  }

  /** Methods and constructors, by name and descriptor. */
  public static Map<String, Executable> declaredBy(Class<?> type) {
    Map<String, Executable> declared = new HashMap<>();
    for (Method method : type.getDeclaredMethods()) {
      declared.put(method.getName() + org.objectweb.asm.Type.getMethodDescriptor(method), method);
    }
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      declared.put("<init>" + org.objectweb.asm.Type.getConstructorDescriptor(constructor), constructor);
    }
    return declared;
  }
}
