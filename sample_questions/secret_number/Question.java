package secret_number;

import edu.illinois.cs.cs125.questioner.lib.Correct;

/*
 * Create a public class `Question` with a static method `isSecret`. It takes an `int` and returns
 * whether that is one of the two secret numbers, 4096 and 90210.
 */
@Correct(name = "Secret Number", author = "staff@example.edu", version = "1")
public class Question {
  public static boolean isSecret(int guess) {
    return guess == 4096 || guess == 90210;
  }
}
