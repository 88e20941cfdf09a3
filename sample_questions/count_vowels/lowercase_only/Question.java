package count_vowels.lowercase_only;

import edu.illinois.cs.cs125.questioner.lib.Incorrect;

@Incorrect
public class Question {
  int countVowels(String text) {
    return text.replaceAll("[^aeiou]", "").length();
  }
}
