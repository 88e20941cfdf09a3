package questioner.runtime.values;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.nio.charset.StandardCharsets;

/** The format of everything but live objects that crosses to and from Python. */
public final class Json {
  private static final Gson GSON =
      new GsonBuilder()
          .registerTypeAdapter(Value.class, Value.ADAPTER.nullSafe())
          .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
          .disableHtmlEscaping()
          .create();

  private Json() {}

  public static <T> T read(String json, Class<T> type) {
    return GSON.fromJson(json, type);
  }

  /** UTF-8, in which half a surrogate pair becomes a question mark rather than an error. */
  public static byte[] write(Object value) {
    StringBuilder text = new StringBuilder(); // Gson's own buffer takes a lock for every token.
    GSON.toJson(value, text);
    return text.toString().getBytes(StandardCharsets.UTF_8);
  }
}
