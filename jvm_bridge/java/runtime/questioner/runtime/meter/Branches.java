package questioner.runtime.meter;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Which way each of a program's branches has gone, and how close it came to going the other way. */
public final class Branches {
  public record Site(int number, String file, int line, int outcomes, Number gap, int caseIndex, int stepIndex) {}

  /** The case of steps whose operands are of no interest. */
  public static final int NOWHERE = -1;

  private final List<Line> lines;
  /** Two bits a site. */
  private final long[] taken;
  private final double[] gaps;
  private final long[] exactGaps;
  private final int[] cases;
  private final int[] steps;
  private int caseIndex = NOWHERE;
  private int stepIndex;
  /** A comparison of longs or doubles is followed by a jump on its result, which hides the operands. */
  private boolean isWide;
  private double wideGap;
  private long exactWideGap;

  public Branches(List<Line> sites) {
    lines = sites;
    taken = new long[(2 * lines.size() + Long.SIZE - 1) / Long.SIZE];
    gaps = new double[lines.size()];
    exactGaps = new long[lines.size()];
    cases = new int[lines.size()];
    steps = new int[lines.size()];
    Arrays.fill(gaps, Double.POSITIVE_INFINITY);
  }

  public void moveTo(int nextCase, int nextStep) {
    caseIndex = nextCase;
    stepIndex = nextStep;
  }

  /** The outcomes taken since the last time. */
  public long[] drain() {
    long[] path = taken.clone();
    Arrays.fill(taken, 0);
    return path;
  }

  public List<Site> sites() {
    List<Site> sites = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      int outcomes = (int) (taken[2 * i / Long.SIZE] >>> 2 * i) & 0b11;
      Number gap = gaps[i] == exactGaps[i] ? (Number) exactGaps[i] : Double.isFinite(gaps[i]) ? (Number) gaps[i] : null;
      if (outcomes != 0) {
        sites.add(new Site(i, lines.get(i).file(), lines.get(i).line(), outcomes, gap, cases[i], steps[i]));
      }
    }
    return sites;
  }

  private void take(int site, boolean jumps) {
    taken[2 * site / Long.SIZE] |= 1L << 2 * site + (jumps ? 1 : 0);
  }

  private void approach(int site, double gap, long exactGap) {
    if (Math.abs(gap) < Math.abs(gaps[site]) && caseIndex != NOWHERE) {
      gaps[site] = gap;
      exactGaps[site] = exactGap;
      cases[site] = caseIndex;
      steps[site] = stepIndex;
    }
  }

  private static void noteWide(double gap, long exactGap) {
    Branches branches = Meter.current().branches;
    if (branches != null) {
      branches.isWide = true;
      branches.wideGap = gap;
      branches.exactWideGap = exactGap;
    }
  }

  public static int order(long a, long b) {
    boolean overflows = ((a ^ b) & (b ^ (b - a))) < 0;
    noteWide(overflows ? (double) b - a : b - a, b - a);
    return Long.compare(a, b);
  }

  public static int orderNanFirst(double a, double b) {
    noteWide(b - a, 0);
    return a > b ? 1 : a == b ? 0 : -1;
  }

  public static int orderNanLast(double a, double b) {
    noteWide(b - a, 0);
    return a < b ? -1 : a == b ? 0 : 1;
  }

  public static void compare(int a, int b, int opcode, int site) {
    Branches branches = Meter.current().branches;
    if (branches == null) {
      return;
    }
    branches.take(site, switch (opcode) {
      case IFEQ, IF_ICMPEQ -> a == b;
      case IFNE, IF_ICMPNE -> a != b;
      case IFLT, IF_ICMPLT -> a < b;
      case IFGE, IF_ICMPGE -> a >= b;
      case IFGT, IF_ICMPGT -> a > b;
      default -> a <= b;
    });
    long gap = (long) b - a;
    branches.approach(site, branches.isWide ? branches.wideGap : gap, branches.isWide ? branches.exactWideGap : gap);
    branches.isWide = false;
  }

  public static void compare(Object a, Object b, int opcode, int site) {
    Branches branches = Meter.current().branches;
    if (branches != null) {
      branches.take(site, (a == b) == (opcode == IF_ACMPEQ || opcode == IFNULL));
    }
  }

  /** A switch case or handler has no other outcome, so reaching it counts as both. */
  public static void reach(int site) {
    Branches branches = Meter.current().branches;
    if (branches != null) {
      branches.take(site, false);
      branches.take(site, true);
    }
  }
}
