package count_vowels.starter;

import edu.illinois.cs.cs125.questioner.lib.Starter;

@Starter
public class Question {
  int countVowels(String text) {
    int count = 0;
    // Look at each character here.
    return count;
  }
}
