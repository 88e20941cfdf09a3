package questioner.runtime.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import questioner.runtime.meter.Budget;
import questioner.runtime.meter.Halt;
import questioner.runtime.values.Value;

/** Everything one step did on one side. Transient fields stay in the JVM. */
final class Observation implements Cloneable {
  enum Status {
    RETURNED,
    THREW,
    HALTED,
    /** The author's filter, or a record's constructor, turned the input down. */
    REFUSED,
    /** The step needs a receiver that was never made. */
    ORPHANED,
    /** One of the author's hooks threw. */
    BROKEN
  }

  record Thrown(String type, String message, boolean deliberate, String file, int line) {
    private static final int SHOWN_CHARACTERS = 2000;

    Thrown {
      message = message == null ? null : message.substring(0, Math.min(message.length(), SHOWN_CHARACTERS));
    }
  }

  /** One of the answers of a random operation, and how often it came. */
  record Draw(Status status, Value returned, List<Value> argumentsAfter, String stdout, int times) {}

  Status status;
  /** The arguments as they went in; kept for the reference only. */
  List<Value> arguments;
  Value stdin;
  Value files;
  /** Whether the inputs above are enough to make the same inputs again. */
  boolean plain;
  Value returned;
  Thrown thrown;
  Halt.Reason halt;
  boolean filledHeap;
  boolean backtracked;
  List<Value> argumentsAfter = List.of();
  String stdout = "";
  String stderr = "";
  /** What was printed before each line of input was read. */
  List<String> turns = List.of();
  /** The files that the call changed, if there are any. */
  Value written;
  int exitStatus;
  /** It had files, and caught an exception that it ran into. */
  boolean gaveUp;
  String complaint;
  long ticks;
  int depth;
  int recursion;
  boolean overflowed;
  /** The branch outcomes taken, as the words of a bit set. */
  long[] path = {};

  /** Roughly how many values the step produced, counting text by the handful. */
  transient int bulk;
  transient long lines;
  transient long allocated;
  /** Whether some value here can be judged only by its own equals. */
  transient boolean needsLive;
  /** Of an operation that is random: every call that was made, and how often each answer came. */
  transient List<Observation> draws;
  transient List<Draw> tally;
  /** Of the reference, where a value names a receiver. See {@link Twins}. */
  transient Map<Integer, Integer> twins = Map.of();
  /** The nodes of the linked structures among the arguments. */
  transient List<Object> liveNodes;
  transient Object liveReceiver;
  transient Object liveFiles;
  transient Object liveResult;
  transient Object[] liveArguments;
  transient Throwable liveThrown;

  static Observation halted(Halt.Reason reason) {
    Observation seen = new Observation();
    seen.status = Status.HALTED;
    seen.halt = reason;
    return seen;
  }

  /** A budget for this step of the reference's, raised where the reference itself needs a good part of it. */
  Budget raise(Budget usual, int multiplier) {
    return new Budget(
        Math.max(usual.lines(), ticks * multiplier),
        Math.max(usual.depth(), depth * multiplier),
        usual.arrayBytes(),
        Math.max(usual.allocatedBytes(), allocated * multiplier),
        Math.max(usual.outputBytes(), (stdout.length() + stderr.length()) * multiplier));
  }

  /** The largest share of any part of a budget that the step used. */
  double shareOf(Budget budget) {
    double work = Math.max((double) ticks / budget.lines(), (double) allocated / budget.allocatedBytes());
    return Math.max(work, (double) depth / budget.depth());
  }

  /** A copy small enough to show, however much the call produced. */
  Observation abridged() {
    try {
      Observation copy = (Observation) clone();
      copy.releaseLiveObjects();
      copy.arguments = plain || arguments == null ? arguments : arguments.stream().map(Value::abridged).toList();
      copy.returned = returned == null ? null : returned.abridged();
      copy.written = written == null ? null : written.abridged();
      copy.argumentsAfter = argumentsAfter.stream().map(Value::abridged).toList();
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  void tallyDraws() {
    Map<List<Object>, List<Observation>> byAnswer = new LinkedHashMap<>();
    for (Observation draw : draws) {
      List<Object> answer = List.of(draw.returned, draw.argumentsAfter, draw.stdout);
      byAnswer.computeIfAbsent(answer, unseen -> new ArrayList<>(1)).add(draw);
    }
    tally = new ArrayList<>();
    for (List<Observation> alike : byAnswer.values()) {
      Observation first = alike.get(0).abridged();
      tally.add(new Draw(status, first.returned, first.argumentsAfter, first.stdout, alike.size()));
    }
  }

  Observation withoutValues() {
    Observation ending = new Observation();
    ending.status = status;
    ending.thrown = thrown;
    ending.overflowed = overflowed;
    return ending;
  }

  void releaseLiveObjects() {
    draws = null;
    liveNodes = null;
    liveReceiver = null;
    liveFiles = null;
    liveResult = null;
    liveArguments = null;
    liveThrown = null;
  }
}
