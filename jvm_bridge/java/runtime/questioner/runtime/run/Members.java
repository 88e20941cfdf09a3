package questioner.runtime.run;

import com.google.common.collect.ObjectArrays;
import com.google.common.primitives.Primitives;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import questioner.runtime.inspect.DefaultArguments;
import questioner.runtime.inspect.Shapes;
import questioner.runtime.meter.Halt;
import questioner.runtime.plan.Plan;

/** Finds and calls the members that Python names, within one class loader. */
final class Members {
  /** By name, with those that a class inherits. */
  private static final ClassValue<Map<String, Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
          Map<String, Field> fields = new HashMap<>();
          for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            Arrays.stream(owner.getDeclaredFields()).forEach(field -> fields.putIfAbsent(field.getName(), field));
          }
          return fields;
        }
      };

  private final ClassLoader loader;
  private final Map<Plan.Member, AccessibleObject> found = new IdentityHashMap<>();
  private final Map<Executable, Executable> twins = new IdentityHashMap<>();
  private final Map<String, Class<?>> types = new HashMap<>();
  private final Map<Class<?>, Constructor<?>> canonicals = new HashMap<>();
  private final Map<String, Object> holders = new HashMap<>();

  Members(ClassLoader loader) {
    this.loader = loader;
  }

  Class<?> type(String name) throws ClassNotFoundException {
    Class<?> type = types.get(name);
    if (type == null) {
      types.put(name, type = Class.forName(name, false, loader));
    }
    return type;
  }

  Constructor<?> canonicalConstructor(Class<?> record) throws NoSuchMethodException {
    Constructor<?> canonical = canonicals.get(record);
    if (canonical == null) {
      canonical = record.getDeclaredConstructor(
          Arrays.stream(record.getRecordComponents()).map(RecordComponent::getType).toArray(Class<?>[]::new));
      canonicals.put(record, canonical);
    }
    return canonical;
  }

  AccessibleObject find(Plan.Member member) throws ReflectiveOperationException {
    AccessibleObject target = found.get(member);
    if (target == null) {
      Class<?> owner = type(member.owner());
      target = member.descriptor().isEmpty()
          ? owner.getDeclaredField(member.name())
          : Shapes.declaredBy(owner).get(member.name() + member.descriptor());
      target.setAccessible(true);
      found.put(member, target);
    }
    return target;
  }

  /** Calls a method or constructor, or reads a field. Whatever that throws comes back wrapped. */
  Object call(Plan.Member member, Object receiver, Object... arguments) throws ReflectiveOperationException {
    AccessibleObject target = find(member);
    try {
      Object self = member.holder() == null ? receiver : holder(member.holder());
      Object[] passed = member.takesReceiver() ? ObjectArrays.concat(self, arguments) : arguments;
      if (target instanceof Executable full && member.omitted() != 0) {
        return invoke(twin(full), null, DefaultArguments.twinArguments(full, self, passed, member.omitted()));
      }
      return target instanceof Field field ? field.get(self) : invoke((Executable) target, self, passed);
    } catch (LinkageError | VirtualMachineError | AssertionError | Halt fromStaticInitializer) {
      throw new InvocationTargetException(fromStaticInitializer);
    }
  }

  private static Object invoke(Executable target, Object self, Object[] arguments) throws ReflectiveOperationException {
    return target instanceof Method method
        ? method.invoke(self, arguments) : ((Constructor<?>) target).newInstance(arguments);
  }

  private Executable twin(Executable full) {
    return twins.computeIfAbsent(full, unseen -> {
      Executable twin = Shapes.declaredBy(full.getDeclaringClass()).get(DefaultArguments.twinSignature(full));
      twin.setAccessible(true);
      return twin;
    });
  }

  void forgetHolders() {
    holders.clear();
  }

  /** The one instance that serves a method which needs no particular receiver. */
  private Object holder(Plan.Member source) throws ReflectiveOperationException {
    String key = source.owner() + source.name();
    if (!holders.containsKey(key)) {
      holders.put(key, call(source, null));
    }
    return holders.get(key);
  }

  static Field field(Class<?> type, String name) throws NoSuchFieldException {
    Field field = FIELDS.get(type).get(name);
    if (field == null) {
      throw new NoSuchFieldException(name);
    }
    field.setAccessible(true);
    return field;
  }

  /** Calls {@code getName()}, or reads the field {@code name}. */
  static Object read(Object object, String member) throws ReflectiveOperationException {
    if (!member.endsWith("()")) {
      return field(object.getClass(), member).get(object);
    }
    String name = member.substring(0, member.length() - "()".length());
    for (Class<?> owner = object.getClass(); !owner.getModule().isNamed(); owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        if (method.getName().equals(name) && method.getParameterCount() == 0 && !method.isSynthetic()) {
          method.setAccessible(true);
          return method.invoke(object);
        }
      }
    }
    Method inherited = object.getClass().getMethod(name);
    inherited.trySetAccessible();
    return inherited.invoke(object);
  }

  static boolean accepts(Class<?> parameter, Object argument) {
    return argument == null ? !parameter.isPrimitive() : Primitives.wrap(parameter).isInstance(argument);
  }

  static boolean isStatic(Field field) {
    return Modifier.isStatic(field.getModifiers());
  }
}
