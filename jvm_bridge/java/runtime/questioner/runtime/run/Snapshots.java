package questioner.runtime.run;

import edu.illinois.cs.cs125.jenisol.core.generators.JenisolFileSystem;
import edu.illinois.cs.cs125.jenisol.core.generators.SystemIn;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.BaseStream;
import questioner.runtime.io.StandIns;
import questioner.runtime.meter.Halt;
import questioner.runtime.meter.Meter;
import questioner.runtime.plan.Plan;
import questioner.runtime.values.Value;
import questioner.runtime.values.Value.Kind;

/** Takes snapshots of live values at one moment. It may run the program's iterators, so only under the meter. */
final class Snapshots {
  static final int CHARACTERS_PER_NODE = 8;
  static final Value PAST_THE_END = Value.of(Kind.WORDS, "<end: next() throws NoSuchElementException>");
  static final int LAZY_ITEMS = 1024;

  private static final int MAX_NODES = 1 << 20;
  private static final int MAX_DEPTH = 20_000;
  // Shared parts are recorded again at each use, until a dense graph makes that explode.
  private static final int NODES_BEFORE_SHARING = 1 << 14;

  private static final Map<Class<?>, Kind> ATOMS =
      Map.of(
          Boolean.class, Kind.BOOLEAN, Byte.class, Kind.BYTE, Short.class, Kind.SHORT,
          Integer.class, Kind.INT, Long.class, Kind.LONG, Float.class, Kind.FLOAT,
          Double.class, Kind.DOUBLE, Character.class, Kind.CHAR, String.class, Kind.STRING);

  private static final ClassValue<Boolean> HAS_EQUALS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.getMethod("equals", Object.class).getDeclaringClass() != Object.class;
          } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
          }
        }
      };

  /** Whether {@link Inputs} can make the same values again from the snapshots alone. */
  boolean plain = true;
  boolean needsLive;
  /** The receivers that a result or a container holds. An argument itself stays the object that it was. */
  final List<Integer> named = new ArrayList<>(0);
  int nodes;
  /** Instances of the class under test that were met, in order. */
  final List<Object> instances = new ArrayList<>(0);

  /** How the nodes of a result are told from those that the call was given. */
  Plan.Identity identity = Plan.Identity.IGNORED;
  List<Object> givenNodes;

  private final Side side;
  /** Maps each container met to whether it is still being recorded. */
  private Map<Object, Boolean> met;
  private int depth;
  private boolean isResult;
  private boolean isDetail;

  Snapshots(Side side) {
    this.side = side;
  }

  static boolean isAtom(Object object) {
    return object == null || ATOMS.containsKey(object.getClass());
  }

  List<Value> ofArguments(Object[] arguments) throws ReflectiveOperationException {
    List<Value> values = new ArrayList<>(arguments.length);
    for (Object argument : arguments) {
      values.add(of(argument));
    }
    return values;
  }

  Value ofResult(Object result, Plan.Identity wanted, List<Object> given) throws ReflectiveOperationException {
    isResult = true;
    identity = wanted;
    givenNodes = given;
    return of(result);
  }

  /** Later calls will show what it does. */
  Value ofNewReceiver(Object result) {
    instances.add(result);
    return Value.of(Kind.INSTANCE, null);
  }

  /** What the getters and toString of one of the question's own types say of an object. */
  List<Value> details(Object object) throws ReflectiveOperationException {
    List<Value> details = new ArrayList<>(0);
    isDetail = true;
    for (Map.Entry<String, List<String>> type : side.testbed.hooks.getters().entrySet()) {
      for (String getter : side.type(type.getKey()).isInstance(object) ? type.getValue() : List.<String>of()) {
        details.add(Value.of(Kind.FIELD, getter, List.of(detail(object, getter))));
      }
    }
    isDetail = false;
    return details;
  }

  /** An unfinished class is still marked on the members that it has. */
  private Value detail(Object object, String getter) throws ReflectiveOperationException {
    try {
      return of(Members.read(object, getter));
    } catch (NoSuchMethodException | NoSuchFieldException missing) {
      return Value.NULL;
    }
  }

  void count() {
    if (++nodes > MAX_NODES || depth > MAX_DEPTH) {
      throw Meter.current().stop(Halt.Reason.MEMORY);
    }
  }

  Value of(Object object) throws ReflectiveOperationException {
    count();
    if (object == null) {
      return Value.NULL;
    }
    Kind atom = ATOMS.get(object.getClass());
    if (atom != null) {
      nodes += object instanceof String text ? Math.min(text.length() / CHARACTERS_PER_NODE, MAX_NODES / 2) : 0;
      return Value.of(atom, object);
    } else if (object instanceof Enum<?> constant) {
      Value name = Value.of(Kind.STRING, constant.name());
      return Value.of(Kind.ENUM, side.nameOf(constant.getDeclaringClass()), List.of(name));
    } else if (side.isInstance(object)) {
      return instance(object);
    }
    met = met == null ? new IdentityHashMap<>(4) : met;
    Boolean open = met.put(object, true);
    plain &= open == null;
    if (open != null && (open || nodes > NODES_BEFORE_SHARING)) {
      return Value.of(Kind.CYCLE, null);
    }
    depth++;
    Value value = container(object);
    depth--;
    met.put(object, false);
    return value;
  }

  /** A result is probed by later calls. One among many can only be judged by its details. */
  private Value instance(Object object) throws ReflectiveOperationException {
    if (isDetail) {
      return Value.of(Kind.INSTANCE, null);
    }
    instances.add(object);
    Integer known = side.receiverNumber(object);
    plain &= known != null;
    if (known != null && (isResult || depth > 0)) {
      named.add(known);
    }
    List<Value> details = isResult && depth > 0 ? details(object) : List.of();
    return Value.of(known == null ? Kind.INSTANCE : Kind.RECEIVER, known, details);
  }

  private Value container(Object object) throws ReflectiveOperationException {
    Class<?> type = object.getClass();
    Map<String, Plan.NodeClass> nodeClasses = side.testbed.hooks.nodeClasses();
    if (!nodeClasses.isEmpty() && nodeClasses.containsKey(side.nameOf(type))) {
      plain = false;
      return Nodes.snapshot(object, side.nameOf(type), nodeClasses.get(side.nameOf(type)), this);
    } else if (type.isArray()) {
      List<Value> items = new ArrayList<>();
      for (int i = 0, length = Array.getLength(object); i < length; i++) {
        items.add(of(object instanceof int[] numbers ? numbers[i] : Array.get(object, i)));
      }
      return Value.of(Kind.ARRAY, type.getComponentType().getTypeName(), items);
    } else if (object instanceof Collection<?> collection) {
      boolean ordered = object instanceof List || object instanceof Queue && !(object instanceof PriorityQueue);
      return Value.of(ordered ? Kind.LIST : Kind.SET, implementation(object), all(collection.iterator(), MAX_NODES));
    } else if (object instanceof Map<?, ?> map) {
      List<Value> entries = new ArrayList<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        entries.add(entry(entry));
      }
      return Value.of(Kind.MAP, implementation(object), entries);
    } else if (object instanceof SystemIn typed) {
      return Value.of(Kind.STDIN, null, all(typed.getInput().iterator(), MAX_NODES));
    } else if (object instanceof JenisolFileSystem system) {
      return ofFiles(system.getFiles());
    } else if (type.isRecord()) {
      return structure(Kind.RECORD, object);
    } else if (type == Object.class || type == Inputs.Opaque.class) {
      return Value.of(Kind.OPAQUE, "Object");
    }
    plain = false;
    return other(object);
  }

  private Value other(Object object) throws ReflectiveOperationException {
    Class<?> type = object.getClass();
    if (object instanceof Map.Entry<?, ?> entry) {
      return entry(entry);
    } else if (Lambda.behind(object) != null) {
      return Value.of(Kind.OBJECT, "called with", all(Lambda.behind(object).calls.iterator(), MAX_NODES));
    } else if (object instanceof java.nio.file.Path || object instanceof StandIns.File) {
      return Value.of(Kind.LIBRARY, "Path", List.of(Value.of(Kind.STRING, object.toString())));
    } else if (object instanceof Optional<?> optional) {
      return Value.of(Kind.OBJECT, "Optional", optional.isEmpty() ? List.of() : List.of(of(optional.get())));
    } else if (object instanceof OptionalDouble optional) {
      return other(optional.isEmpty() ? Optional.empty() : Optional.of(optional.getAsDouble()));
    } else if (object instanceof Throwable) {
      return Value.of(Kind.OPAQUE, side.nameOf(type));
    } else if (isResult && object instanceof Iterator<?> iterator) {
      return drained(iterator);
    } else if (isResult && object instanceof BaseStream<?, ?> stream) {
      return Value.of(Kind.LIST, null, all(stream.iterator(), LAZY_ITEMS));
    } else if (isResult && object instanceof Iterable<?> iterable && !isShared(type)) {
      return drained(iterable.iterator());
    } else if (type.isHidden() || type.isAnonymousClass()) {
      return Value.of(Kind.OPAQUE, "function");
    } else if (!type.getModule().isNamed()) {
      return structure(Kind.OBJECT, object);
    } else if (object instanceof CharSequence || HAS_EQUALS.get(type)) {
      return Value.of(Kind.LIBRARY, type.getSimpleName(), List.of(Value.of(Kind.STRING, object.toString())));
    }
    return Value.of(Kind.OPAQUE, "object");
  }

  /** It asks twice whether there is more, as callers may, and ends with what comes of going too far. */
  private Value drained(Iterator<?> iterator) throws ReflectiveOperationException {
    List<Value> items = new ArrayList<>();
    while (items.size() < LAZY_ITEMS && iterator.hasNext() && (items.size() % 2 == 0 || iterator.hasNext())) {
      items.add(of(iterator.next()));
    }
    if (items.size() < LAZY_ITEMS && refusesToGoOn(iterator)) {
      items.add(PAST_THE_END);
    }
    return Value.of(Kind.LIST, null, items);
  }

  private static boolean refusesToGoOn(Iterator<?> spent) {
    try {
      spent.next();
      return false;
    } catch (RuntimeException | AssertionError thrown) {
      return thrown instanceof NoSuchElementException;
    }
  }

  private Value structure(Kind kind, Object object) throws ReflectiveOperationException {
    Class<?> type = object.getClass();
    // How the program's own helper classes store things is the student's business.
    boolean showsAll = type.isRecord() || isShared(type);
    List<Value> fields = new ArrayList<>();
    for (Class<?> owner = type; !owner.getModule().isNamed(); owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (!Members.isStatic(field) && !field.isSynthetic()
            && (showsAll || !Modifier.isPrivate(field.getModifiers()))) {
          field.setAccessible(true);
          fields.add(Value.of(Kind.FIELD, field.getName(), List.of(of(field.get(object)))));
        }
      }
    }
    if (!showsAll && type.getMethod("toString").getDeclaringClass() != Object.class && fields.isEmpty()) {
      fields.add(Value.of(Kind.STRING, String.valueOf(object.toString())));
    }
    boolean judgesItself = isShared(type) && HAS_EQUALS.get(type) && !hasGeneratedEquals(type);
    needsLive |= judgesItself;
    plain &= !judgesItself;
    return new Value(kind, side.nameOf(type), fields, judgesItself ? object : null);
  }

  private static boolean hasGeneratedEquals(Class<?> type) throws NoSuchMethodException {
    return type.isRecord() && Modifier.isFinal(type.getMethod("equals", Object.class).getModifiers());
  }

  /** Whether the class is common code or a library's, and so the same on both sides. */
  private boolean isShared(Class<?> type) {
    return !side.defines(type);
  }

  private Value entry(Map.Entry<?, ?> entry) throws ReflectiveOperationException {
    return Value.of(Kind.ENTRY, null, List.of(of(entry.getKey()), of(entry.getValue())));
  }

  static Value ofFiles(Map<String, byte[]> files) {
    List<Value> entries = new ArrayList<>();
    new TreeMap<>(files).forEach((name, bytes) -> {
      Value content =
          bytes == null ? Value.NULL : Value.of(Kind.STRING, new String(bytes, StandardCharsets.ISO_8859_1));
      entries.add(Value.of(Kind.ENTRY, null, List.of(Value.of(Kind.STRING, name), content)));
    });
    return Value.of(Kind.FILES, null, entries);
  }

  private List<Value> all(Iterator<?> iterator, int most) throws ReflectiveOperationException {
    List<Value> items = new ArrayList<>();
    while (items.size() < most && iterator.hasNext()) {
      items.add(of(iterator.next()));
    }
    return items;
  }

  private String implementation(Object collection) {
    String name = Inputs.implementationFor(collection);
    plain &= name != null;
    return name;
  }
}
