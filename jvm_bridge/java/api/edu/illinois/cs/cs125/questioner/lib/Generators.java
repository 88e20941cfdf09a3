package edu.illinois.cs.cs125.questioner.lib;

import java.util.Arrays;
import java.util.Random;

/** Random strings and arrays for authors' generators. Upper bounds are exclusive. */
public final class Generators {
  private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  private static final String LETTERS_AND_SPACE = LETTERS + " ";
  private static final String BASES = "ATCG";
  private static final int SMALL = 16;
  private static final int LARGE = 512;

  private Generators() {}

  public static String randomAlphanumericString(Random random, int maxLength) {
    return randomAlphanumericString(random, maxLength, LETTERS_AND_SPACE);
  }

  public static String randomAlphanumericString(Random random, int maxLength, String characters) {
    return randomAlphanumericString(random, maxLength, characters, 0);
  }

  public static String randomAlphanumericString(Random random, int maxLength, String characters, int minLength) {
    return randomAlphanumericStringWithLength(random, between(minLength, maxLength, random), characters);
  }

  public static String randomAlphanumericStringWithLength(Random random, int length) {
    return randomAlphanumericStringWithLength(random, length, LETTERS_AND_SPACE);
  }

  public static String randomAlphanumericStringWithLength(Random random, int length, String characters) {
    StringBuilder text = new StringBuilder();
    random.ints(length, 0, characters.length()).forEach(index -> text.append(characters.charAt(index)));
    return text.toString();
  }

  /** Never empty. */
  public static String randomAlphanumericStringNoSpaces(Random random, int maxLength) {
    return randomAlphanumericString(random, maxLength, LETTERS, 1);
  }

  public static String randomAlphanumericStringNoSpacesWithLength(Random random, int length) {
    return randomAlphanumericStringWithLength(random, length, LETTERS);
  }

  public static String randomDNAString(Random random, int maxLength) {
    return randomAlphanumericString(random, maxLength, BASES);
  }

  public static String randomDNAStringWithLength(Random random, int length) {
    return randomAlphanumericStringWithLength(random, length, BASES);
  }

  public static int[] randomIntArray(int size, int min, int max, Random random) {
    return random.ints(size, min, max).toArray();
  }

  public static int[] randomIntArray(int maxSize, Random random) {
    return randomIntArray(between(0, maxSize, random), -SMALL, SMALL, random);
  }

  public static int[] randomIntArrayWithSize(int size, Random random) {
    return randomIntArrayWithSize(size, random, -LARGE);
  }

  public static int[] randomIntArrayWithSize(int size, Random random, int min) {
    return randomIntArrayWithSize(size, random, min, LARGE);
  }

  public static int[] randomIntArrayWithSize(int size, Random random, int min, int max) {
    return randomIntArray(size, min, max, random);
  }

  /** It has at least one row, and no row is empty. */
  public static int[][] randomIntIntArray(int maxSize, boolean rectangular, Random random) {
    int width = between(1, maxSize, random);
    int[][] shape = new int[between(1, maxSize, random)][];
    Arrays.setAll(shape, row -> new int[rectangular ? width : between(1, maxSize, random)]);
    return randomIntIntArray(random, shape);
  }

  /** Its rows are as long as those of {@code shape}. */
  public static int[][] randomIntIntArray(Random random, int[][] shape) {
    return Arrays.stream(shape).map(row -> randomIntArray(row.length, -SMALL, SMALL, random)).toArray(int[][]::new);
  }

  /** A bound that leaves no choice, as a low complexity can, gives the least value. */
  private static int between(int least, int bound, Random random) {
    return least + random.nextInt(Math.max(1, bound - least));
  }
}
