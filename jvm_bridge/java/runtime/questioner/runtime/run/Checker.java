package questioner.runtime.run;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import questioner.runtime.instrument.Instrumented;
import questioner.runtime.instrument.LinkedCheck;
import questioner.runtime.meter.Halt;
import questioner.runtime.plan.Plan;

/** Asks an author's check about one side's answer to a step. */
record Checker(Side graded, Plan.Operation operation, Plan.Step step) {
  /** Of a random operation, the first answer that fails becomes the one that is shown. */
  boolean passes(Observation actual) throws ReflectiveOperationException {
    for (Observation draw : actual.draws == null ? List.of(actual) : actual.draws) {
      if (!accepts(draw)) {
        actual.returned = draw.returned;
        actual.argumentsAfter = draw.argumentsAfter;
        return false;
      }
    }
    return true;
  }

  private boolean accepts(Observation actual) throws ReflectiveOperationException {
    Plan.Member check = operation.check();
    try {
      graded.startMeter(graded.testbed.limits.reference());
      Object[] arguments = argumentsFor(actual);
      return (Boolean) (operation.checksOwnTypes()
          ? linked(check).invoke(null, arguments) : graded.hooks().members().call(check, null, arguments));
    } catch (InvocationTargetException | IllegalArgumentException | Inputs.Unavailable | Halt | LinkageError tripped) {
      return false;
    }
  }

  /** The check is given inputs of its own, since the call may have changed those that it had. */
  private Object[] argumentsFor(Observation actual) throws ReflectiveOperationException, Inputs.Unavailable {
    if (operation.checksObject()) {
      return new Object[] {actual.liveReceiver == null ? actual.liveResult : actual.liveReceiver};
    }
    List<Object> arguments = new ArrayList<>();
    Collections.addAll(arguments, new Inputs(graded, actual.liveReceiver).arguments(step.arguments()));
    arguments.add(answerIn(actual));
    if (operation.checksOwnTypes() && linked(operation.check()).getParameterCount() > arguments.size()) {
      arguments.add(0, actual.liveReceiver);
    }
    return arguments.toArray();
  }

  private Object answerIn(Observation actual) {
    if (!operation.isVoid()) {
      return actual.liveResult;
    }
    List<Integer> changed = operation.ignoredArguments();
    return changed.isEmpty() ? actual.stdout : actual.liveArguments[changed.get(0)];
  }

  private Method linked(Plan.Member check) throws NoSuchMethodException {
    Map<String, byte[]> authors = graded.testbed.control.as(Instrumented.Role.HELPER).classes;
    Class<?> home = graded.added(check.owner() + "$$" + check.name() + step.operation(),
        (name, names) -> LinkedCheck.of(authors.get(check.owner()), check.name() + check.descriptor(), name, names));
    for (Method method : home.getDeclaredMethods()) {
      if (method.getName().equals(check.name())) {
        method.setAccessible(true);
        return method;
      }
    }
    throw new NoSuchMethodException(check.name());
  }
}
