package questioner.runtime.plan;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import questioner.runtime.values.Value;

/** Reads cases as Python's named tuples write themselves: each is an array of its fields. */
public final class PlanReader {
  private interface Part<T> {
    T read() throws IOException;
  }

  private final JsonReader in;

  private PlanReader(String json) {
    in = new JsonReader(new StringReader(json));
    in.setStrictness(Strictness.LENIENT); // A magnitude may be infinite.
  }

  public static Plan read(String json) throws IOException {
    PlanReader reader = new PlanReader(json);
    return new Plan(reader.listOf(reader::nextCase));
  }

  private Plan.Case nextCase() throws IOException {
    in.beginArray();
    Plan.Case read =
        new Plan.Case(listOf(this::nextStep), in.nextBoolean(), Plan.Size.valueOf(in.nextString()), in.nextDouble());
    in.endArray();
    return read;
  }

  private Plan.Step nextStep() throws IOException {
    in.beginArray();
    Plan.Step read = new Plan.Step(in.nextInt(), orNull(in::nextInt), listOf(this::nextValue),
        orNull(this::nextValue), orNull(this::nextValue), orNull(in::nextInt), in.nextBoolean(), in.nextBoolean());
    in.endArray();
    return read;
  }

  private Value nextValue() throws IOException {
    return Value.ADAPTER.read(in);
  }

  private <T> T orNull(Part<T> part) throws IOException {
    if (in.peek() != JsonToken.NULL) {
      return part.read();
    }
    in.nextNull();
    return null;
  }

  private <T> List<T> listOf(Part<T> item) throws IOException {
    List<T> items = new ArrayList<>();
    in.beginArray();
    while (in.hasNext()) {
      items.add(item.read());
    }
    in.endArray();
    return items;
  }
}
