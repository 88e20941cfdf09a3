package questioner.runtime.values;

import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * An immutable picture of a Java value: an input in a plan, or something a call produced.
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
