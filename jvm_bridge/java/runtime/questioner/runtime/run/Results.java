package questioner.runtime.run;

import java.util.Iterator;
import java.util.List;
import questioner.runtime.plan.Plan;
import questioner.runtime.values.Value;
import questioner.runtime.values.Value.Kind;

/** Takes snapshots of as much of a call's result as the operation's contract promises. */
final class Results {
  private static final List<String> SIGNS = List.of("a negative number", "0", "a positive number");

  private Results() {}

  /** Of a call that threw, it is what the exception's own getters say, if the question has any. */
  static Value snapshot(Side side, Plan.Operation operation, Observation seen, Snapshots snapshots)
      throws ReflectiveOperationException {
    Object result = seen.liveResult;
    if (seen.liveThrown != null) {
      List<Value> details = snapshots.details(seen.liveThrown);
      return details.isEmpty() ? null : Value.of(Kind.OBJECT, side.nameOf(seen.liveThrown.getClass()), details);
    } else if (result == null) {
      return Value.NULL;
    } else if (operation.checksObject() && operation.draws() > 1) { // Its odds are those of what it shows.
      snapshots.instances.add(result);
      return Value.of(Kind.INSTANCE, null, snapshots.details(result));
    }
    return switch (operation.result()) {
      case SIGN -> Value.of(Kind.WORDS, SIGNS.get(Integer.signum((Integer) result) + 1));
      case HASH -> hashContract(side, operation.isOnArgument() ? seen.liveArguments[0] : seen.liveReceiver, result);
      case OBJECT -> snapshots.ofNewReceiver(result);
      case NESTED -> snapshots.of(nested((Iterator<?>) result, seen.liveReceiver));
      case REMOVAL -> snapshots.of(thinned((Iterator<?>) result, operation.isUnordered() ? 1 : 2));
      case VALUE -> snapshots.ofResult(result, operation.identity(), seen.liveNodes);
    };
  }

  /** How many items each loop sees, when one runs inside the first round of the other. */
  private static int[] nested(Iterator<?> outer, Object owner) throws ReflectiveOperationException {
    int first = skipped(outer, 1);
    int inner = skipped((Iterator<?>) Members.read(owner, "iterator()"), Snapshots.LAZY_ITEMS);
    return new int[] {first + skipped(outer, Snapshots.LAZY_ITEMS - 1), inner};
  }

  /** How many items a loop sees that removes one in so many. */
  private static int thinned(Iterator<?> iterator, int period) {
    int count = 0;
    while (count < Snapshots.LAZY_ITEMS && skipped(iterator, 1) == 1) {
      if (count++ % period == 0) {
        iterator.remove();
      }
    }
    return count;
  }

  private static int skipped(Iterator<?> iterator, int most) {
    int count = 0;
    for (; count < most && iterator.hasNext(); count++) {
      iterator.next();
    }
    return count;
  }

  private static Value hashContract(Side side, Object hashed, Object hash) {
    boolean holds = hash.equals(hashed.hashCode())
        && side.receivers().stream().allMatch(other -> !hashed.equals(other) || hash.equals(other.hashCode()));
    return Value.of(Kind.WORDS, side.testbed.hashWords[holds ? 1 : 0]);
  }
}
