package running_total;

import edu.illinois.cs.cs125.jenisol.core.ProvideSystemIn;
import edu.illinois.cs.cs125.jenisol.core.RandomType;
import edu.illinois.cs.cs125.jenisol.core.SimpleType;
import edu.illinois.cs.cs125.jenisol.core.generators.SystemIn;
import edu.illinois.cs.cs125.questioner.lib.Correct;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

/*
 * Create a public class `Question` whose `main` method reads whole numbers, one to a line, until the
 * input ends. After each number it prints `Total: ` and the sum so far, on a line of its own.
 */
@Correct(name = "Running Total", author = "staff@example.edu", version = "1")
public class Question {
  @ProvideSystemIn
  public static void main(String[] unused) {
    Scanner input = new Scanner(System.in);
    int total = 0;
    while (input.hasNextInt()) {
      total += input.nextInt();
      System.out.println("Total: " + total);
    }
  }

  @SimpleType
  private static final SystemIn[] SIMPLE = {new SystemIn(List.of()), new SystemIn(List.of("1", "2"))};

  @RandomType
  private static SystemIn numbers(int complexity, Random random) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < complexity; i++) {
      lines.add(String.valueOf(random.nextInt(201) - 100));
    }
    return new SystemIn(lines);
  }
}
