package questioner.runtime.values;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the reference's receivers that are in the same state. Where it returns one of them, any will do. */
public final class Twins {
  private static final int MOST_PARTS = 200;

  private int partsLeft = MOST_PARTS;

  private Twins() {}

  /** Maps each of the named receivers, and each twin of one, to the first of them that is in its state. */
  public static Map<Integer, Integer> of(List<Integer> named, Map<Integer, Object> receivers)
      throws IllegalAccessException {
    Map<Integer, Integer> first = new HashMap<>();
    for (Integer number : named) {
      for (Map.Entry<Integer, Object> other : receivers.entrySet()) {
        if (!first.containsKey(other.getKey()) && new Twins().same(receivers.get(number), other.getValue())) {
          first.put(other.getKey(), number);
        }
      }
    }
    return first;
  }

  /** It runs none of the program's code. What is too large to walk, or cannot be looked into, counts as different. */
  private boolean same(Object one, Object other) throws IllegalAccessException {
    if (one == other) {
      return true;
    } else if (one == null || other == null || one.getClass() != other.getClass() || --partsLeft < 0) {
      return false;
    } else if (one instanceof String || one instanceof Character || one instanceof Boolean || isJdkNumber(one)) {
      return one.equals(other);
    }
    List<Object> parts = partsOf(one);
    List<Object> otherParts = partsOf(other);
    boolean isSame = parts != null && otherParts != null && parts.size() == otherParts.size();
    for (int i = 0; isSame && i < parts.size(); i++) {
      isSame = same(parts.get(i), otherParts.get(i));
    }
    return isSame;
  }

  private static boolean isJdkNumber(Object object) {
    return object instanceof Number && object.getClass().getModule().isNamed();
  }

  /** Null if it has too many, or hides them. */
  private static List<Object> partsOf(Object object) throws IllegalAccessException {
    List<Object> parts = new ArrayList<>();
    Class<?> type = object.getClass();
    if (type.isArray()) {
      for (int i = 0; i < Array.getLength(object) && i <= MOST_PARTS; i++) {
        parts.add(Array.get(object, i));
      }
    } else if (!type.getModule().isNamed()) {
      for (; !type.getModule().isNamed(); type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          field.setAccessible(true);
          parts.add(Modifier.isStatic(field.getModifiers()) ? null : field.get(object));
        }
      }
      return type == Object.class || type == Record.class || type == Number.class ? parts : null;
    } else if (object instanceof Collection<?> items) {
      items.stream().limit(MOST_PARTS + 1).forEach(parts::add);
    } else if (object instanceof Map<?, ?> map) {
      map.keySet().stream().limit(MOST_PARTS + 1).forEach(parts::add);
      map.values().stream().limit(MOST_PARTS + 1).forEach(parts::add);
    } else {
      return null;
    }
    return parts.size() > MOST_PARTS ? null : parts;
  }
}
