package questioner.runtime.run;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import questioner.runtime.plan.Plan;
import questioner.runtime.run.Inputs.Unavailable;
import questioner.runtime.values.Value;
import questioner.runtime.values.Value.Kind;

/** Makes, and takes snapshots of, linked structures. Each is a table with a row for each node, the first being its root. */
final class Nodes {
  private static final String ORIGIN = "";

  private static final ClassValue<Constructor<?>> SIMPLEST_CONSTRUCTORS =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          Comparator<Constructor<?>> bySize = Comparator.comparingInt(Constructor::getParameterCount);
          return Arrays.stream(type.getDeclaredConstructors()).filter(each -> !each.isSynthetic())
              .min(bySize.thenComparing(Object::toString)).orElseThrow();
        }
      };

  private final List<Object> met = new ArrayList<>();
  private final Map<Object, Integer> rows = new IdentityHashMap<>();

  private Nodes() {}

  /** Adds the nodes to those of {@code inputs}. */
  static Object make(Value table, Class<?> type, Inputs inputs) throws ReflectiveOperationException, Unavailable {
    List<Value> data = table.items().stream().filter(column -> column.kind() == Kind.COLUMN).toList();
    Constructor<?> constructor = SIMPLEST_CONSTRUCTORS.get(type);
    Class<?>[] parameters = constructor.getParameterTypes();
    List<Object> nodes = new ArrayList<>();
    for (int row = 0; row < table.item(0).items().size(); row++) {
      List<Object> cells = new ArrayList<>();
      for (Value column : data) {
        cells.add(inputs.make(column.item(row)));
      }
      nodes.add(Inputs.construct(constructor, argumentsFor(parameters, cells)));
    }
    for (Value column : table.items()) {
      Field field = Members.field(type, column.text());
      for (int row = 0; row < nodes.size(); row++) {
        field.set(nodes.get(row), cell(column.item(row), type, nodes, inputs));
      }
    }
    inputs.nodes.addAll(nodes);
    return nodes.get(0);
  }

  /** Anything that the constructor accepts will do, since the fields are set afterwards. */
  private static Object[] argumentsFor(Class<?>[] parameters, List<Object> cells) {
    Object[] arguments = new Object[parameters.length];
    Arrays.setAll(arguments, i -> argumentFor(parameters[i], cells));
    return arguments;
  }

  private static Object argumentFor(Class<?> wanted, List<Object> cells) {
    for (Object cell : cells) {
      if (cell != null && Members.accepts(wanted, cell)) {
        return cell;
      }
    }
    boolean isList = wanted.isAssignableFrom(ArrayList.class) && wanted != Object.class;
    return isList ? new ArrayList<>() : wanted.isPrimitive() ? Array.get(Array.newInstance(wanted, 1), 0) : null;
  }

  private static Object cell(Value cell, Class<?> type, List<Object> nodes, Inputs inputs)
      throws ReflectiveOperationException, Unavailable {
    if (cell.kind() == Kind.LINK) {
      return nodes.get(cell.number().intValue());
    } else if (cell.kind() != Kind.LINKS) {
      return inputs.make(cell);
    }
    List<Object> targets = new ArrayList<>();
    for (Value link : cell.items()) {
      targets.add(cell(link, type, nodes, inputs));
    }
    return cell.text().equals("array") ? targets.toArray((Object[]) Array.newInstance(type, 0)) : targets;
  }

  /** Rows are in the order in which a walk from the root meets them, so alike structures get equal tables. */
  static Value snapshot(Object root, String name, Plan.NodeClass layout, Snapshots snapshots)
      throws ReflectiveOperationException {
    Nodes walk = new Nodes();
    walk.linkTo(root);
    List<Value> columns = new ArrayList<>();
    layout.data().forEach(field -> columns.add(Value.of(Kind.COLUMN, field, new ArrayList<>())));
    layout.links().forEach(field -> columns.add(Value.of(Kind.LINKS, field, new ArrayList<>())));
    List<Field> fields = new ArrayList<>();
    for (Value column : columns) {
      fields.add(Members.field(root.getClass(), column.text()));
    }
    for (int row = 0; row < walk.met.size(); row++) {
      for (int i = 0; i < columns.size(); i++) {
        Object cell = fields.get(i).get(walk.met.get(row));
        snapshots.count();
        columns.get(i).items().add(columns.get(i).kind() == Kind.LINKS ? walk.linkTo(cell) : snapshots.of(cell));
      }
    }
    if (snapshots.identity != Plan.Identity.IGNORED) {
      columns.add(Value.of(Kind.COLUMN, ORIGIN, walk.origins(snapshots.givenNodes, snapshots.identity)));
    }
    return Value.of(Kind.LINKED, name, columns);
  }

  private Value linkTo(Object target) {
    if (target == null) {
      return Value.NULL;
    } else if (target instanceof Object[] array) {
      return linkTo(Arrays.asList(array));
    } else if (target instanceof Collection<?> targets) {
      List<Value> links = new ArrayList<>();
      targets.forEach(each -> links.add(linkTo(each)));
      return Value.of(Kind.LINKS, "list", links);
    }
    if (rows.putIfAbsent(target, met.size()) == null) {
      met.add(target);
    }
    return Value.of(Kind.LINK, rows.get(target));
  }

  /** For each row, which of the given nodes it is, or only whether it is one. */
  private List<Value> origins(List<Object> given, Plan.Identity identity) {
    Map<Object, Integer> numbers = new IdentityHashMap<>();
    given.forEach(node -> numbers.put(node, numbers.size()));
    return met.stream().map(numbers::get)
        .map(number -> identity == Plan.Identity.EXACT && number != null
            ? Value.of(Kind.NODE, number) : Value.of(Kind.BOOLEAN, number != null))
        .toList();
  }
}
