package larger_of_two;

import edu.illinois.cs.cs125.questioner.lib.Correct;
import edu.illinois.cs.cs125.questioner.lib.Wrap;

/*
 * Write a method `larger` that takes two `int`s and returns the larger one.
 */
@Correct(name = "Larger of Two", author = "staff@example.edu", version = "1")
@Wrap(autoStarter = true)
public class Question {
  int larger(int first, int second) {
    if (first > second) { // mutate-disable-conditional-boundary
      return first;
    }
    return second;
  }
}
