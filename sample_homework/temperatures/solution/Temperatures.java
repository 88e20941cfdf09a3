import java.util.Scanner;

/** Reads whole temperatures, and prints the highest and how many are below freezing. */
public class Temperatures {
  public static void main(String[] arguments) {
    Scanner input = new Scanner(System.in);
    if (!input.hasNextInt()) {
      System.exit(2);
    }
    int highest = Integer.MIN_VALUE;
    int freezing = 0;
    while (input.hasNextInt()) {
      int degrees = input.nextInt();
      if (degrees > highest) {
        highest = degrees;
      }
      if (degrees < 0) {
        freezing++;
      }
    }
    System.out.println(highest + " " + freezing);
  }
}
