package questioner.runtime.values;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;

/** Does what a careless caller might do to arrays and collections it passed or received. */
public final class Disturbance {
  private static final int MAX_DEPTH = 4;

  private Disturbance() {}

  public static void scribbleOver(Object[] arguments, Object result) {
    for (Object argument : arguments) {
      scribble(argument, 0);
    }
    scribble(result, 0);
  }

  private static void scribble(Object value, int depth) {
    if (value == null || depth > MAX_DEPTH) {
      return;
    }
    if (value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        scribble(Array.get(value, i), depth + 1);
        Array.set(value, i, changed(Array.get(value, i)));
      }
    } else if (value.getClass().getModule().isNamed()) {
      empty(value, depth);
    }
  }

  private static void empty(Object value, int depth) {
    try {
      if (value instanceof Collection<?> collection) {
        collection.forEach(item -> scribble(item, depth + 1));
        collection.clear();
      } else if (value instanceof Map<?, ?> map) {
        map.values().forEach(item -> scribble(item, depth + 1));
        map.clear();
      }
    } catch (RuntimeException refused) {
      // An unmodifiable result has protected itself, which is as good as a copy.
    }
  }

  private static Object changed(Object item) {
    if (item instanceof Boolean flag) {
      return !flag;
    } else if (item instanceof Character letter) {
      return (char) (letter + 1);
    } else if (item instanceof Byte number) {
      return (byte) (number + 1);
    } else if (item instanceof Short number) {
      return (short) (number + 1);
    } else if (item instanceof Integer number) {
      return number + 1;
    } else if (item instanceof Long number) {
      return number + 1;
    } else if (item instanceof Float number) {
      return number + 1;
    } else if (item instanceof Double number) {
      return number + 1;
    }
    return item instanceof String text ? text + "?" : null;
  }
}
