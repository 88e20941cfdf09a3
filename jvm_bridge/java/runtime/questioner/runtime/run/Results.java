package questioner.runtime.run;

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
    }
    return switch (operation.result()) {
      case SIGN -> Value.of(Kind.WORDS, SIGNS.get(Integer.signum((Integer) result) + 1));
      case HASH -> hashContract(side, operation.isOnArgument() ? seen.liveArguments[0] : seen.liveReceiver, result);
      case OBJECT -> snapshots.ofNewReceiver(result);
      case VALUE -> snapshots.ofResult(result, operation.identity(), seen.liveNodes);
    };
  }

  private static Value hashContract(Side side, Object hashed, Object hash) {
    boolean holds = hash.equals(hashed.hashCode())
        && side.receivers().stream().allMatch(other -> !hashed.equals(other) || hash.equals(other.hashCode()));
    return Value.of(Kind.WORDS, side.testbed.hashWords[holds ? 1 : 0]);
  }
}
