package questioner.runtime.run;

import com.google.common.collect.ObjectArrays;
import java.io.ByteArrayInputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import questioner.runtime.compile.Program;
import questioner.runtime.instrument.Instrumented;
import questioner.runtime.instrument.LinkedTests;
import questioner.runtime.instrument.Loader;
import questioner.runtime.meter.Branches;
import questioner.runtime.meter.Halt;
import questioner.runtime.meter.Meter;
import questioner.runtime.plan.Plan;
import questioner.runtime.values.Json;
import questioner.runtime.values.Value;

/**
 * Takes each call that an author's tests make of the solution to a program's own member, as a step of a plan would go.
 * So the tests run on whatever has the question's design, in either language and under any class's name.
 */
public final class TestCalls {
  private static final ThreadLocal<TestCalls> CURRENT = new ThreadLocal<>();
  private static final int MOST_RECORDED = 64;

  private final Testbed testbed;
  private final Program solution;
  private final Plan.Binding compiledFor;
  private final Side side;
  private final boolean records;
  private final List<Plan.Step> steps = new ArrayList<>();
  /** After a call that cannot be made again, the objects are in a state that no steps lead to. */
  private boolean hasLostTrack;

  /** The tests were compiled beside {@code solution}, whose binding is {@code compiledFor}. */
  public TestCalls(Testbed testbed, Program solution, String compiledFor, Program program, String binding,
      boolean records) {
    this.testbed = testbed;
    this.solution = solution;
    this.compiledFor = Json.read(compiledFor, Plan.Binding.class);
    this.records = records;
    Instrumented metered = program.as(Instrumented.Role.GRADED);
    side = new Side(testbed, metered, Json.read(binding, Plan.Binding.class), true, new boolean[0],
        new Branches(metered.tracing.sites));
  }

  public Instrumented program() {
    return side.program;
  }

  /** Loads the program afresh, with the tests beside it. */
  public ClassLoader link(Program tests, ClassLoader libraries) throws ClassNotFoundException {
    Map<String, Integer> operations = new HashMap<>();
    for (int index = 0; index < compiledFor.operations().size(); index++) {
      Plan.Member member = compiledFor.operations().get(index);
      if (member != null && member.omitted() == 0 && operation(index).both() == null) {
        operations.putIfAbsent(member.owner().replace('.', '/') + "." + member.name() + member.descriptor(), index);
      }
    }
    LinkedTests linker = new LinkedTests(operations, this::inProgram, side.program.classes, TestCalls.class);
    Map<String, byte[]> linked = new HashMap<>();
    tests.as(Instrumented.Role.HELPER).classes.forEach((name, bytes) -> linked.put(name, linker.link(bytes)));
    CURRENT.set(this);
    return side.beginBeside(linked, new Loader(testbed.common.as(Instrumented.Role.COMMON).classes, libraries));
  }

  /** A class that only holds functions may have no counterpart, and then any object will do for one of it. */
  private String inProgram(String name) {
    if (!solution.classes.containsKey(name)) {
      return name;
    }
    String asked = new TypeNames(testbed.binding, compiledFor).inReference(name);
    String own = new TypeNames(testbed.binding, side.binding).inProgram(asked);
    boolean isMadeInVain = isMadeToHoldFunctions(name, compiledFor) && !isMadeToHoldFunctions(own, side.binding);
    return side.program.classes.containsKey(own) && !isMadeInVain ? own : Object.class.getName();
  }

  private static boolean isMadeToHoldFunctions(String name, Plan.Binding binding) {
    return binding.operations().stream().filter(Objects::nonNull).map(Plan.Member::holder)
        .anyMatch(holder -> holder != null && holder.owner().equals(name) && holder.name().equals("<init>"));
  }

  /** The linked tests call this. */
  public static Object call(int operation, Object receiver, Object[] arguments) throws Throwable {
    TestCalls calls = CURRENT.get();
    try {
      return calls.take(operation, receiver, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Halt halt && halt.reason == Halt.Reason.EXIT) {
        Meter.current().halt = null; // It ends only the program, and the test goes on.
        return null;
      }
      throw e.getCause();
    }
  }

  private Object take(int index, Object receiver, Object[] arguments) throws ReflectiveOperationException {
    Plan.Member member = side.binding.operations().get(index);
    if (member == null) {
      throw new UnsupportedOperationException();
    }
    boolean isOnArgument = operation(index).isOnArgument();
    Object self = isOnArgument || compiledFor.operations().get(index).holder() != null ? null : receiver;
    Object[] passed = isOnArgument ? ObjectArrays.concat(receiver, arguments) : arguments;
    boolean isRecorded = records && record(index, self, passed);
    Object result = side.invoke(index, self, passed);
    if (isRecorded && side.isInstance(result) && side.receiverNumber(result) == null) {
      int last = steps.size() - 1;
      Plan.Step step = steps.get(last);
      steps.set(last, new Plan.Step(index, step.receiver(), step.arguments(), step.stdin(), null, last, false, false));
      side.keep(last, result, null);
    }
    return result;
  }

  private boolean record(int index, Object receiver, Object[] arguments) throws ReflectiveOperationException {
    Snapshots snapshots = new Snapshots(side);
    List<Value> values = snapshots.ofArguments(arguments);
    Integer number = receiver == null ? null : side.receiverNumber(receiver);
    boolean isRepeatable = snapshots.plain && (receiver == null || number != null && !hasLostTrack);
    if (!isRepeatable || steps.size() >= MOST_RECORDED) {
      hasLostTrack |= receiver != null;
      return false;
    }
    return steps.add(new Plan.Step(index, number, values, typed(), null, null, false, false));
  }

  private static Value typed() {
    if (!(System.in instanceof ByteArrayInputStream supplied)) {
      return null;
    }
    supplied.mark(0);
    String text = new String(supplied.readAllBytes(), StandardCharsets.UTF_8);
    supplied.reset();
    return Value.of(Value.Kind.STDIN, null, text.lines().map(line -> Value.of(Value.Kind.STRING, line)).toList());
  }

  /** The calls since the last time that this was asked, in the form that a plan stores them. */
  public List<List<Object>> takeRecorded() {
    List<List<Object>> taken = steps.stream().map(step -> Arrays.<Object>asList(
        step.operation(), step.receiver(), step.arguments(), step.stdin(), null, step.makes())).toList();
    steps.clear();
    side.forgetReceivers();
    hasLostTrack = false;
    return taken;
  }

  private Plan.Operation operation(int index) {
    return testbed.hooks.operations().get(index);
  }
}
