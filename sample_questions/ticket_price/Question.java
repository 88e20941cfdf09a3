package ticket_price;

import edu.illinois.cs.cs125.jenisol.core.FilterParameters;
import edu.illinois.cs.cs125.jenisol.core.NotNull;
import edu.illinois.cs.cs125.jenisol.core.SkipTest;
import edu.illinois.cs.cs125.questioner.lib.Correct;
import edu.illinois.cs.cs125.questioner.lib.Wrap;

/*
 * Write a method `price` that takes a `Visitor`, which is never `null`, and returns the price of a
 * ticket as an `int`. These types are provided:
 *
 * ```java
 * enum Pass { NONE, STUDENT, MEMBER }
 * record Visitor(int age, Pass pass) { }
 * ```
 *
 * Members and children under 6 go free. Students and visitors of 65 or over pay 8. Everyone else
 * pays 14. No age is negative.
 */
@Correct(name = "Ticket Price", author = "staff@example.edu", version = "1")
@Wrap
public class Question {
  int price(@NotNull Visitor visitor) {
    if (visitor.pass() == Pass.MEMBER || visitor.age() < 6) {
      return 0;
    }
    if (visitor.pass() == Pass.STUDENT || visitor.age() >= 65) {
      return 8;
    }
    return 14;
  }

  @FilterParameters
  private static void noNegativeAges(Visitor visitor) {
    if (visitor.age() < 0) {
      throw new SkipTest();
    }
  }
}
