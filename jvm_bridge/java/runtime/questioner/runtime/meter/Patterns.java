package questioner.runtime.meter;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stand-ins for the methods that match regular expressions. A match that has run out of time can be stopped. */
public final class Patterns {
  /** A matcher does nothing for long without reading a character. */
  private record Watched(CharSequence text) implements CharSequence {
    @Override
    public char charAt(int index) {
      Meter.checkTime();
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text.toString();
    }
  }

  private Patterns() {}

  public static Matcher matcher(Pattern pattern, CharSequence text) {
    return pattern.matcher(text == null ? null : new Watched(text));
  }

  public static boolean matches(String regex, CharSequence text) {
    return matcher(Pattern.compile(regex), text).matches();
  }

  public static boolean textMatches(String text, String regex) {
    return matches(regex, text);
  }

  public static String replaceAll(String text, String regex, String replacement) {
    return matcher(Pattern.compile(regex), text).replaceAll(replacement);
  }

  public static String replaceFirst(String text, String regex, String replacement) {
    return matcher(Pattern.compile(regex), text).replaceFirst(replacement);
  }
}
