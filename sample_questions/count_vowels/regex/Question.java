package count_vowels.regex;

import edu.illinois.cs.cs125.questioner.lib.AlsoCorrect;

@AlsoCorrect
public class Question {
  int countVowels(String text) {
    return text.replaceAll("(?i)[^aeiou]", "").length();
  }
}
