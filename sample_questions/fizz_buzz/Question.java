package fizz_buzz;

import edu.illinois.cs.cs125.questioner.lib.Correct;

/*
 * An `int` variable `number` is already declared. Print `Fizz` if it is divisible by 3, `Buzz` if it
 * is divisible by 5, `FizzBuzz` if it is divisible by both, and otherwise the number itself.
 * End the line in every case.
 */
@Correct(name = "Fizz Buzz", author = "staff@example.edu", version = "1")
public class Question {
  public static void play(int number) {
    // TEMPLATE_START
    if (number % 15 == 0) {
      System.out.println("FizzBuzz");
    } else if (number % 3 == 0) {
      System.out.println("Fizz");
    } else if (number % 5 == 0) {
      System.out.println("Buzz");
    } else {
      System.out.println(number);
    }
    // TEMPLATE_END
  }
}
