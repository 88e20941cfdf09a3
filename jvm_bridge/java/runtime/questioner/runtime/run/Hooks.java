package questioner.runtime.run;

import edu.illinois.cs.cs125.jenisol.core.BoundComplexity;
import edu.illinois.cs.cs125.jenisol.core.SkipTest;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.Random;
import java.util.stream.Stream;
import questioner.runtime.instrument.Instrumented;
import questioner.runtime.instrument.Loader;
import questioner.runtime.plan.Plan;
import questioner.runtime.run.Inputs.Unavailable;
import questioner.runtime.run.Observation.Status;
import questioner.runtime.values.Value;

/** The author's generators and filters, loaded over one side's common code. */
final class Hooks {
  private final Testbed testbed;
  private final ClassLoader common;
  private final Members sideMembers;
  private Members members;

  Hooks(Testbed testbed, ClassLoader common, Members sideMembers) {
    this.testbed = testbed;
    this.common = common;
    this.sideMembers = sideMembers;
  }

  Members members() {
    if (members == null) {
      members = new Members(new Loader(testbed.control.as(Instrumented.Role.HELPER).classes, common));
    }
    return members;
  }

  /** The value's atom numbers the generator; its items are an index, or a seed and a level. */
  Object draw(Value value, Object receiver) throws ReflectiveOperationException, Unavailable {
    Plan.Generator generator = testbed.hooks.generators().get(value.number().intValue());
    try {
      if (value.items().size() == 1) {
        Object[] listed = listed(generator);
        if (value.item(0).number().intValue() >= listed.length) {
          throw new Unavailable(Status.ORPHANED, null); // A learned input, from before the list was shortened.
        }
        Object drawn = listed[value.item(0).number().intValue()];
        if (!Snapshots.isAtom(drawn)) {
          members = null; // The call may change it, so the next draw starts from new statics.
        }
        return drawn;
      }
      Members home = generator.needsReceiver() ? sideMembers : members();
      Random random = new Random(value.item(0).number().longValue());
      return ((Method) home.find(generator.member())).getParameterCount() == 1
          ? home.call(generator.member(), receiver, random)
          : home.call(generator.member(), receiver, value.item(1).number().intValue(), random);
    } catch (InvocationTargetException e) {
      throw unavailable(e.getCause());
    }
  }

  Object[] listed(Plan.Generator generator) throws ReflectiveOperationException {
    Object values = members().call(generator.member(), null);
    if (values instanceof Collection<?> collection) {
      return collection.toArray();
    }
    Object[] boxed = new Object[Array.getLength(values)];
    Arrays.setAll(boxed, index -> Array.get(values, index));
    return boxed;
  }

  /** A filter declines by throwing, and a precondition by returning false. That may take the object first. */
  void filter(Plan.Member filter, Object receiver, Object[] arguments)
      throws ReflectiveOperationException, Unavailable {
    try {
      // The control class's own copy, since the filter may take an instance of it.
      boolean takesObject = ((Method) sideMembers.find(filter)).getParameterCount() > arguments.length;
      Object[] given = takesObject ? Stream.concat(Stream.of(receiver), Arrays.stream(arguments)).toArray() : arguments;
      if (Boolean.FALSE.equals(sideMembers.call(filter, receiver, given))) {
        throw new Unavailable(Status.REFUSED, null);
      }
    } catch (InvocationTargetException e) {
      throw unavailable(e.getCause());
    }
  }

  private static Unavailable unavailable(Throwable thrown) {
    boolean declined = thrown instanceof SkipTest || thrown instanceof BoundComplexity;
    return new Unavailable(declined ? Status.REFUSED : Status.BROKEN, thrown);
  }

  /** What a hook said by throwing. */
  static String complaint(Throwable thrown) {
    return thrown.getMessage() == null ? "" : thrown.getMessage();
  }
}
