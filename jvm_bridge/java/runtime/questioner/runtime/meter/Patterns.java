package questioner.runtime.meter;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stand-ins for the methods that match regular expressions. Each character that they read is counted. */
public final class Patterns {
  /** A matcher does nothing for long without reading a character. */
  private record Watched(CharSequence text) implements CharSequence {
    @Override
    public char charAt(int index) {
      Meter.current().countCharacter();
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

  private static CharSequence watched(CharSequence text) {
    return text == null ? null : new Watched(text);
  }

  public static Matcher matcher(Pattern pattern, CharSequence text) {
    return pattern.matcher(watched(text));
  }

  public static boolean matches(String regex, CharSequence text) {
    return matcher(Pattern.compile(regex), text).matches();
  }

  public static boolean textMatches(String text, String regex) {
    return matches(regex, text);
  }

  public static String[] split(String text, String regex) {
    return split(text, regex, 0);
  }

  /** So short a pattern cannot backtrack, and String has a faster way with most of them. */
  public static String[] split(String text, String regex, int limit) {
    return regex.length() <= 2 ? text.split(regex, limit) : split(Pattern.compile(regex), text, limit);
  }

  public static String[] split(Pattern pattern, CharSequence text) {
    return split(pattern, text, 0);
  }

  public static String[] split(Pattern pattern, CharSequence text, int limit) {
    return pattern.split(watched(text), limit);
  }

  public static String replaceAll(String text, String regex, String replacement) {
    return matcher(Pattern.compile(regex), text).replaceAll(replacement);
  }

  public static String replaceFirst(String text, String regex, String replacement) {
    return matcher(Pattern.compile(regex), text).replaceFirst(replacement);
  }
}
