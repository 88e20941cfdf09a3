package questioner.runtime.values;

import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * An immutable snapshot of a Java value: an input in a plan, or something a call produced.
 *
 * <p>{@code live} is the object itself, kept only where its own {@code equals} must judge it.
 * questioner.model.values documents each kind.
 */
public record Value(Kind kind, Object atom, List<Value> items, Object live) {
  public enum Kind {
    NULL, BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, CHAR, STRING,
    ARRAY, LIST, SET, MAP, ENTRY, ENUM, RECORD, OBJECT, FIELD, LIBRARY, OPAQUE, CYCLE,
    RECEIVER, INSTANCE, STDIN, FILES, DRAWN, GROUP,
    CONSTRUCTED, LINKED, COLUMN, LINKS, LINK, NODE, LAMBDA, FORMULA, WORDS;

    private static final Map<String, Kind> BY_LABEL =
        Arrays.stream(values()).collect(Collectors.toMap(kind -> kind.label, kind -> kind));

    private final String label = name().toLowerCase(Locale.ROOT);
  }

  private static final int SHOWN_NODES = 2048;
  private static final int SHOWN_DEPTH = 24;
  private static final int SHOWN_CHARACTERS = 16_384;

  public static final Value NULL = of(Kind.NULL, null);
  public static final TypeAdapter<Value> ADAPTER = new Adapter();

  public static Value of(Kind kind, Object atom) {
    return new Value(kind, atom, List.of(), null);
  }

  public static Value of(Kind kind, Object atom, List<Value> items) {
    return new Value(kind, atom, items, null);
  }

  public String text() {
    return atom.toString();
  }

  public Number number() {
    return (Number) atom;
  }

  public Value item(int index) {
    return items.get(index);
  }

  /** Itself, and then all that it holds. */
  public void forEachPart(Consumer<Value> visitor) {
    visitor.accept(this);
    for (Value item : items) {
      item.forEachPart(visitor);
    }
  }

  /** With each object that has an {@code equals} of its own replaced by an equal one of the other's, if it has one. */
  public Value withEqualsFrom(Value other) {
    List<Value> unused = new LinkedList<>();
    other.forEachPart(part -> {
      if (part.live != null) {
        unused.add(part);
      }
    });
    return unused.isEmpty() ? this : withEqualsFrom(unused);
  }

  private Value withEqualsFrom(List<Value> unused) {
    for (Iterator<Value> candidates = unused.iterator(); live != null && candidates.hasNext(); ) {
      Value candidate = candidates.next();
      if (candidate.live.equals(live)) {
        candidates.remove();
        return candidate;
      }
    }
    return of(kind, atom, items.stream().map(item -> item.withEqualsFrom(unused)).toList());
  }

  /** As much as it takes to compare it with {@code expected}, in a form that is shallow enough for Python to read. */
  public Value forComparing(Value expected) {
    return size() > expected.size() + SHOWN_NODES ? abridged() : flattenedBelow(SHOWN_DEPTH);
  }

  private int size() {
    int size = 1;
    for (Value item : items) {
      size += item.size();
    }
    return size;
  }

  private Value flattenedBelow(int depth) {
    if (isShallow(SHOWN_DEPTH)) {
      return this;
    } else if (depth > 0) {
      return of(kind, atom, items.stream().map(item -> item.flattenedBelow(depth - 1)).toList());
    }
    List<Value> parts = new ArrayList<>();
    addInOrder(parts);
    return of(Kind.ARRAY, null, parts);
  }

  private boolean isShallow(int depth) {
    return items.isEmpty() || depth > 0 && items.stream().allMatch(item -> item.isShallow(depth - 1));
  }

  private void addInOrder(List<Value> parts) {
    if (isShallow(SHOWN_DEPTH)) {
      parts.add(this);
    } else {
      parts.add(of(kind, atom, List.of(of(Kind.INT, items.size()))));
      items.forEach(item -> item.addInOrder(parts));
    }
  }

  public Value abridged() {
    return abridged(new int[] {SHOWN_NODES}, SHOWN_DEPTH);
  }

  private Value abridged(int[] nodesLeft, int depthLeft) {
    if (atom instanceof String text && text.length() > SHOWN_CHARACTERS) {
      return of(kind, text.substring(0, SHOWN_CHARACTERS) + "...");
    } else if (items.isEmpty() && live == null) {
      return this;
    }
    List<Value> shown = new ArrayList<>();
    for (Value item : items) {
      boolean isPart = kind == Kind.ENTRY || kind == Kind.FIELD || kind == Kind.ENUM || kind == Kind.LIBRARY
          || kind == Kind.LINKED;
      if (!isPart && (--nodesLeft[0] < 0 || depthLeft <= 0)) {
        shown.add(of(Kind.CYCLE, null));
        break;
      }
      shown.add(item.abridged(nodesLeft, depthLeft - 1));
    }
    return of(kind, atom, shown);
  }

  /** Writes {@code [kind, atom, items]}. Floating point goes as text, since JSON has no NaN. */
  private static final class Adapter extends TypeAdapter<Value> {
    @Override
    public void write(JsonWriter out, Value value) throws IOException {
      out.beginArray().value(value.kind.label);
      switch (value.kind) {
        case BOOLEAN -> out.value((Boolean) value.atom);
        case BYTE, SHORT, INT, LONG, RECEIVER, DRAWN, GROUP, LINK, NODE -> out.value(value.number().longValue());
        default -> out.value(value.atom == null ? null : value.text());
      }
      out.beginArray();
      for (Value item : value.items) {
        write(out, item);
      }
      out.endArray().endArray();
    }

    @Override
    public Value read(JsonReader in) throws IOException {
      in.beginArray();
      Kind kind = Objects.requireNonNull(Kind.BY_LABEL.get(in.nextString()));
      Object atom = readAtom(in, kind);
      List<Value> items = new ArrayList<>(0);
      in.beginArray();
      while (in.hasNext()) {
        items.add(read(in));
      }
      in.endArray();
      in.endArray();
      return of(kind, atom, items);
    }

    private static Object readAtom(JsonReader in, Kind kind) throws IOException {
      return switch (in.peek()) {
        case BOOLEAN -> (Object) in.nextBoolean();
        case NUMBER -> in.nextLong();
        case STRING -> switch (kind) {
          case FLOAT -> (Object) Float.valueOf(in.nextString());
          case DOUBLE -> Double.valueOf(in.nextString());
          default -> in.nextString();
        };
        default -> {
          in.nextNull();
          yield null;
        }
      };
    }
  }
}
