package digit_sum.loop;

import edu.illinois.cs.cs125.questioner.lib.Incorrect;

@Incorrect(reason = "recursion")
public class Question {
  int digitSum(int number) {
    if (number < 0) {
      throw new IllegalArgumentException();
    }
    int sum = 0;
    for (int rest = number; rest > 0; rest /= 10) {
      sum += rest % 10;
    }
    return sum;
  }
}
