package questioner.runtime.run;

import com.google.common.collect.Lists;
import edu.illinois.cs.cs125.jenisol.core.ParameterGroup;
import edu.illinois.cs.cs125.jenisol.core.generators.JenisolFileSystem;
import edu.illinois.cs.cs125.jenisol.core.generators.SystemIn;
import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import questioner.runtime.instrument.Instrumented;
import questioner.runtime.io.Disk;
import questioner.runtime.io.StandIns;
import questioner.runtime.meter.FixedOrder;
import questioner.runtime.meter.Identities;
import questioner.runtime.values.Value;

/** Makes fresh live objects from a plan's values, for one side. */
final class Inputs {
  /** The step cannot be made, for the reason that {@code status} gives. */
  static final class Unavailable extends Exception {
    private static final long serialVersionUID = 1;
    final Observation.Status status;

    Unavailable(Observation.Status status, Throwable cause) {
      super(null, cause, false, false);
      this.status = status;
    }
  }

  private static final Map<String, Supplier<Collection<Object>>> COLLECTIONS =
      Map.of(
          "ArrayList", ArrayList::new, "LinkedList", LinkedList::new, "ArrayDeque", ArrayDeque::new,
          "Stack", Stack::new, "Vector", Vector::new, "PriorityQueue", PriorityQueue::new,
          "HashSet", HashSet::new, "LinkedHashSet", LinkedHashSet::new, "TreeSet", TreeSet::new);

  private static final Map<String, Supplier<Map<Object, Object>>> MAPS =
      Map.of("HashMap", HashMap::new, "LinkedHashMap", LinkedHashMap::new, "TreeMap", TreeMap::new);

  private static final Map<String, Class<?>> PRIMITIVES =
      Map.of(
          "boolean", boolean.class, "byte", byte.class, "short", short.class, "int", int.class,
          "long", long.class, "float", float.class, "double", double.class, "char", char.class);

  /** Of the linked structures that have been made, in order. */
  final List<Object> nodes = new ArrayList<>(0);

  private final Side side;
  private final Object receiver;
  private int firstSize;

  Inputs(Side side, Object receiver) {
    this.side = side;
    this.receiver = receiver;
  }

  /** The collection class that a copy would use, or null if a copy could behave differently. */
  static String implementationFor(Object collection) {
    String name = collection.getClass().getName();
    if (name.equals("java.util.Arrays$ArrayList") || name.startsWith("java.util.ImmutableCollections")
        || FixedOrder.isView(collection)) {
      return collection instanceof List ? "ArrayList" : collection instanceof Set ? "HashSet" : "HashMap";
    }
    boolean hasComparator =
        collection instanceof SortedSet<?> set && set.comparator() != null
            || collection instanceof SortedMap<?, ?> map && map.comparator() != null
            || collection instanceof PriorityQueue<?> queue && queue.comparator() != null;
    String simple = name.startsWith("java.util.") ? name.substring("java.util.".length()) : "";
    return !hasComparator && (COLLECTIONS.containsKey(simple) || MAPS.containsKey(simple)) ? simple : null;
  }

  Object[] arguments(List<Value> values) throws ReflectiveOperationException, Unavailable {
    if (values.size() == 1 && values.get(0).kind() == Value.Kind.GROUP) {
      Object drawn = side.hooks().draw(values.get(0), receiver);
      return drawn instanceof ParameterGroup group ? group.toArray() : new Object[] {drawn};
    }
    Object[] arguments = new Object[values.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = make(values.get(i));
    }
    return arguments;
  }

  Object make(Value value) throws ReflectiveOperationException, Unavailable {
    return switch (value.kind()) {
      case NULL -> (Object) null;
      case BOOLEAN -> value.atom();
      case BYTE -> value.number().byteValue();
      case SHORT -> value.number().shortValue();
      case INT -> value.number().intValue();
      case LONG -> value.number().longValue();
      case FLOAT -> value.number().floatValue();
      case DOUBLE -> value.number().doubleValue();
      case CHAR -> value.text().charAt(0);
      // Never interned, so that == on strings fails here as it would on real input.
      case STRING -> new String(value.text());
      case ARRAY -> array(value);
      case LIST, SET -> collection(value);
      case MAP -> map(value);
      case ENUM -> constant(value);
      case RECORD -> record(value);
      case LIBRARY -> parsed(value);
      case OBJECT -> value.items().isEmpty() ? Optional.empty() : Optional.ofNullable(make(value.item(0)));
      case CONSTRUCTED -> constructed(value);
      case LINKED -> linked(value);
      case NODE -> firstSize == 0 ? null : nodes.get(value.number().intValue() % firstSize);
      case LAMBDA -> Lambda.make(value, type(value.text()), this);
      case OPAQUE -> new Opaque();
      case RECEIVER -> side.receiver(value.number().intValue());
      case STDIN -> new SystemIn(value.items().stream().map(Value::text).toList());
      case FILES -> files(value);
      case DRAWN -> side.hooks().draw(value, receiver);
      default -> throw new IllegalArgumentException("a plan cannot hold a value of kind " + value.kind());
    };
  }

  /** An object of no useful type. Unlike a bare Object, it prints and hashes the same on both sides. */
  static final class Opaque {
    @Override
    public boolean equals(Object other) {
      return this == other;
    }

    @Override
    public int hashCode() {
      return 0x1b6d3586;
    }

    @Override
    public String toString() {
      return "java.lang.Object@1b6d3586";
    }
  }

  private Object array(Value value) throws ReflectiveOperationException, Unavailable {
    Object array = Array.newInstance(type(value.text()), value.items().size());
    Identities.assign(array);
    if (array instanceof int[] numbers) { // The commonest by far, and reflection is slow.
      Arrays.setAll(numbers, i -> value.item(i).number().intValue());
      return array;
    }
    for (int i = 0; i < value.items().size(); i++) {
      Array.set(array, i, make(value.item(i)));
    }
    return array;
  }

  private Object collection(Value value) throws ReflectiveOperationException, Unavailable {
    Collection<Object> collection = COLLECTIONS.get(implementation(value)).get();
    for (Value item : items(value)) {
      Object element = make(item);
      refusable(() -> collection.add(element));
    }
    return collection;
  }

  private Object map(Value value) throws ReflectiveOperationException, Unavailable {
    Map<Object, Object> map = MAPS.get(implementation(value)).get();
    for (Value entry : items(value)) {
      Object key = make(entry.item(0));
      Object mapped = make(entry.item(1));
      refusable(() -> map.put(key, mapped));
    }
    return map;
  }

  private boolean isReordered(Value container) {
    return side.program.role == Instrumented.Role.REORDERED && container.text().startsWith("Hash");
  }

  private String implementation(Value container) {
    return isReordered(container) ? "Linked" + container.text() : container.text();
  }

  private List<Value> items(Value container) {
    return isReordered(container) ? Lists.reverse(container.items()) : container.items();
  }

  /** A sorted collection takes only what it can compare, and a deque takes no null. */
  private static void refusable(Runnable insertion) throws Unavailable {
    try {
      insertion.run();
    } catch (RuntimeException refused) {
      throw new Unavailable(Observation.Status.REFUSED, refused);
    }
  }

  private Object constant(Value value) throws ReflectiveOperationException {
    for (Object constant : type(value.text()).getEnumConstants()) {
      if (((Enum<?>) constant).name().equals(value.item(0).text())) {
        return constant;
      }
    }
    throw new NoSuchFieldException(value.item(0).text());
  }

  private Object record(Value value) throws ReflectiveOperationException, Unavailable {
    Constructor<?> canonical = side.members.canonicalConstructor(type(value.text()));
    return construct(canonical, arguments(value.items().stream().map(field -> field.item(0)).toList()));
  }

  private Object constructed(Value value) throws ReflectiveOperationException, Unavailable {
    Class<?> type = type(value.text());
    Object[] arguments = arguments(value.items().stream().filter(item -> item.kind() != Value.Kind.FIELD).toList());
    Constructor<?> fitting = Arrays.stream(type.getDeclaredConstructors())
        .filter(each -> !each.isSynthetic() && each.getParameterCount() == arguments.length)
        .filter(each -> IntStream.range(0, arguments.length)
            .allMatch(i -> Members.accepts(each.getParameterTypes()[i], arguments[i])))
        .min(Comparator.comparing(Object::toString))
        .orElseThrow(() -> new Unavailable(Observation.Status.ORPHANED, null));
    Object made = construct(fitting, arguments);
    for (Value field : value.items().subList(arguments.length, value.items().size())) {
      Members.field(type, field.text()).set(made, make(field.item(0)));
    }
    return made;
  }

  static Object construct(Constructor<?> constructor, Object[] arguments)
      throws ReflectiveOperationException, Unavailable {
    try {
      constructor.setAccessible(true);
      return constructor.newInstance(arguments);
    } catch (InvocationTargetException rejected) {
      throw new Unavailable(Observation.Status.REFUSED, rejected.getCause());
    } catch (LinkageError | AssertionError fromStaticInitializer) {
      throw new Unavailable(Observation.Status.REFUSED, fromStaticInitializer);
    } catch (IllegalArgumentException ofAnotherType) {
      throw new Unavailable(Observation.Status.ORPHANED, null);
    }
  }

  private Object linked(Value value) throws ReflectiveOperationException, Unavailable {
    Object root = Nodes.make(value, type(value.text()), this);
    firstSize = firstSize == 0 ? nodes.size() : firstSize;
    return root;
  }

  private Object parsed(Value value) throws ReflectiveOperationException {
    Class<?> type = type(value.text());
    if (type == Scanner.class) {
      return new Scanner(System.in);
    }
    String text = value.item(0).text();
    if (type == Path.class) {
      return Disk.path(text);
    } else if (type == File.class) {
      return new StandIns.File(text);
    }
    return type.getPackageName().equals("java.time")
        ? type.getMethod("parse", CharSequence.class).invoke(null, text)
        : type.getConstructor(String.class).newInstance(text);
  }

  private static Object files(Value value) {
    Map<String, byte[]> files = new LinkedHashMap<>();
    for (Value entry : value.items()) {
      Object content = entry.item(1).atom();
      files.put(entry.item(0).text(), content == null
          ? null : ((String) content).getBytes(StandardCharsets.ISO_8859_1));
    }
    return new JenisolFileSystem(files);
  }

  private Class<?> type(String name) throws ClassNotFoundException {
    if (name.endsWith("[]")) {
      return type(name.substring(0, name.length() - 2)).arrayType();
    }
    return PRIMITIVES.containsKey(name) ? PRIMITIVES.get(name) : side.type(name);
  }
}
