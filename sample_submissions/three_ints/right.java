public class Question {
  public static boolean increasing(int a, int b, int c) {
    return !(a >= b || b >= c);
  }
}
