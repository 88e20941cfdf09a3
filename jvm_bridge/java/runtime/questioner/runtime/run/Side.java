package questioner.runtime.run;

import edu.illinois.cs.cs125.jenisol.core.generators.JenisolFileSystem;
import edu.illinois.cs.cs125.jenisol.core.generators.SystemIn;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import questioner.runtime.instrument.Instrumented;
import questioner.runtime.instrument.Loader;
import questioner.runtime.io.Console;
import questioner.runtime.io.Disk;
import questioner.runtime.meter.Branches;
import questioner.runtime.meter.Budget;
import questioner.runtime.meter.Halt;
import questioner.runtime.meter.Meter;
import questioner.runtime.plan.Plan;
import questioner.runtime.run.Inputs.Unavailable;
import questioner.runtime.run.Observation.Status;
import questioner.runtime.values.Disturbance;
import questioner.runtime.values.Twins;
import questioner.runtime.values.Value;

/** One program, loaded afresh, taking the steps of a plan one at a time. */
final class Side {
  /** A pattern's ticks for each line. An endless loop around a sound one has fewer. */
  private static final long BACKTRACKING = 10_000;

  final Plan.Binding binding;
  final Console console = Console.current();
  final Branches branches;
  final Testbed testbed;
  final Instrumented program;
  Members members;
  Class<?> tested;
  boolean wasInterrupted;

  private final TypeNames names;
  private final List<Class<?>> receiverTypes = new ArrayList<>();
  private final boolean hasStatics;
  private final boolean[] covered;
  private final int[] activations;
  private final Map<Integer, Object> receivers = new HashMap<>();
  private final Map<Object, Integer> receiverNumbers = new IdentityHashMap<>();
  private final Map<Object, Object> filesOfReceivers = new IdentityHashMap<>();
  private ClassLoader common;
  private Loader loader;
  private Hooks hooks;
  private boolean isReference;
  private long randomSeed;

  /** The reference, which also vets and records each step's inputs. */
  Side(Testbed testbed, Instrumented oracle, long randomSeed) {
    this(testbed, oracle, testbed.binding, testbed.hooks.solutionHasStatics(), new boolean[oracle.lineProbes.size()],
        new Branches(oracle.tracing.sites));
    this.randomSeed = randomSeed;
    isReference = true;
  }

  Side(Testbed testbed, Instrumented program, Plan.Binding binding, boolean hasStatics, boolean[] covered,
      Branches branches) {
    this.branches = branches;
    this.testbed = testbed;
    this.program = program;
    this.binding = binding;
    this.hasStatics = hasStatics;
    this.covered = covered;
    names = new TypeNames(testbed.binding, binding);
    // An author's hook may call a function of the reference's while this side's meter runs.
    activations = new int[Math.max(program.methodCount, testbed.oracle().methodCount)];
  }

  /** Starts a case. {@code commonCode} is a new loader exactly when its statics must be fresh. */
  void begin(ClassLoader commonCode, boolean fresh) throws ClassNotFoundException {
    forgetReceivers();
    if (commonCode != common || fresh && hasStatics) {
      load(program.classes, commonCode);
    } else if (fresh) {
      members.forgetHolders();
    }
  }

  /** With more classes, which share the program's package. */
  ClassLoader beginBeside(Map<String, byte[]> others, ClassLoader commonCode) throws ClassNotFoundException {
    Map<String, byte[]> classes = new HashMap<>(program.classes);
    classes.putAll(others);
    load(classes, commonCode);
    return loader;
  }

  private void load(Map<String, byte[]> classes, ClassLoader commonCode) throws ClassNotFoundException {
    common = commonCode;
    loader = new Loader(classes, common);
    members = new Members(loader);
    hooks = new Hooks(testbed, common, members);
    tested = members.type(binding.type());
    receiverTypes.clear();
    for (String name : testbed.hooks.receiverTypes()) {
      receiverTypes.add(type(name));
    }
  }

  void forgetReceivers() {
    if (!receivers.isEmpty()) { // Clearing takes as long when there is nothing to clear.
      receivers.clear();
      receiverNumbers.clear();
      filesOfReceivers.clear();
    }
  }

  void keep(int number, Object receiver, Object files) {
    receivers.put(number, receiver);
    receiverNumbers.putIfAbsent(receiver, number);
    filesOfReceivers.putIfAbsent(receiver, files);
  }

  /**
   * An operation that is random is called many times, unless one of those calls does not return, or it only makes an
   * object for later steps.
   */
  Observation take(Plan.Case whole, Plan.Step step, Budget budget) throws ReflectiveOperationException {
    Observation first = takeOnce(step, budget);
    Plan.Operation operation = testbed.hooks.operations().get(step.operation());
    int draws = operation.checksObject() && whole.steps().size() > 1 ? 1 : operation.draws();
    if (draws > 1 && first.status == Status.RETURNED) {
      first.draws = new ArrayList<>(List.of(first));
      while (first.draws.size() < draws) {
        Observation next = takeOnce(step, budget);
        if (next.status != Status.RETURNED) {
          return next;
        }
        first.draws.add(next);
      }
      first.tallyDraws();
    }
    return first;
  }

  private Observation takeOnce(Plan.Step step, Budget budget) throws ReflectiveOperationException {
    Meter meter = startMeter(budget);
    Observation seen = new Observation();
    try {
      Object receiver = step.receiver() == null ? null : receiver(step.receiver());
      Object[] arguments = prepare(step, receiver, seen, budget);
      // Making the inputs was the author's work, and is not charged to the program.
      boolean overflowed = meter.overflowed;
      startMeter(budget).branches = branches;
      meter.overflowed = overflowed;
      call(step, receiver, arguments, seen, meter);
    } catch (Unavailable unavailable) {
      seen.status = unavailable.status;
      Throwable cause = unavailable.getCause();
      seen.thrown = cause == null ? null : new Throwables(this).describe(cause, meter);
    } catch (Halt | StackOverflowError | OutOfMemoryError exhausted) {
      meter.noteError(exhausted);
    }
    wasInterrupted = meter.halt != null;
    if (meter.isSpent() && seen.status != Status.BROKEN || seen.status == null) {
      seen.status = Status.HALTED;
      seen.halt = meter.isSpent() ? meter.halt.reason : Halt.Reason.LINES;
      seen.filledHeap = seen.halt == Halt.Reason.MEMORY && meter.filledHeap();
      seen.backtracked = seen.halt == Halt.Reason.LINES && meter.patternTicks > BACKTRACKING * meter.lines;
      seen.thrown = new Throwables(this).located(meter.halt, null, false);
      console.discardUnfinishedOutput();
    }
    return seen;
  }

  Meter startMeter(Budget budget) {
    Meter meter = Meter.current();
    meter.start(budget, covered, activations, randomSeed++);
    return meter;
  }

  private Object[] prepare(Plan.Step step, Object receiver, Observation seen, Budget budget)
      throws ReflectiveOperationException, Unavailable {
    console.open("", budget.outputBytes());
    Inputs inputs = new Inputs(this, receiver);
    Object files = step.files() == null ? null : inputs.make(step.files());
    seen.liveFiles = files == null ? filesOfReceivers.get(receiver) : files;
    Disk.current().mount(seen.liveFiles == null ? Map.of() : ((JenisolFileSystem) seen.liveFiles).getFiles());
    Object[] arguments = inputs.arguments(step.arguments());
    seen.liveNodes = inputs.nodes;
    Object stdin = step.stdin() == null ? null : inputs.make(step.stdin());
    if (isReference) {
      Snapshots snapshots = new Snapshots(this);
      seen.arguments = snapshots.ofArguments(arguments);
      seen.stdin = stdin == null ? null : snapshots.of(stdin);
      seen.files = files == null ? null : snapshots.of(files);
      seen.plain = snapshots.plain;
      Plan.Member filter = testbed.hooks.operations().get(step.operation()).filter();
      if (filter != null) {
        hooks.filter(filter, receiver, new Inputs(this, receiver).arguments(step.arguments()));
      }
    }
    List<String> lines = stdin == null ? List.of() : ((SystemIn) stdin).getInput();
    console.open(lines.isEmpty() ? "" : String.join("\n", lines) + "\n", budget.outputBytes());
    return arguments;
  }

  private void call(Plan.Step step, Object receiver, Object[] arguments, Observation seen, Meter meter)
      throws ReflectiveOperationException, Unavailable {
    seen.liveReceiver = receiver;
    seen.liveArguments = arguments;
    try {
      seen.liveResult = invoke(step.operation(), receiver, arguments);
    } catch (IllegalArgumentException ofAnotherType) {
      throw new Unavailable(Status.ORPHANED, null);
    } catch (InvocationTargetException e) {
      seen.liveThrown = e.getCause();
      meter.noteError(seen.liveThrown);
    }
    meter.unwindTo(0);
    seen.allocated = meter.weighing ? meter.allocatedInside : meter.allocated();
    meter.checkAllocation();
    seen.lines = meter.lines;
    seen.stdout = console.stdout();
    seen.stderr = console.stderr();
    seen.turns = console.turns();
    noteFiles(seen);
    seen.gaveUp = seen.liveFiles != null && seen.liveThrown == null && meter.caughtAnAccident();
    if (meter.halt == null) {
      observe(step, seen, meter);
    } else if (!meter.isSpent()) {
      observeExit(seen, meter);
    }
    // How far a pattern backtracks says little about the method that a student chose.
    seen.ticks = meter.ticks - (program.role == Instrumented.Role.CHARGED ? meter.patternTicks : 0);
    seen.depth = meter.deepest;
    seen.recursion = meter.recursion;
    seen.overflowed = meter.overflowed;
    if (isReference) {
      seen.path = branches.drain();
      seen.status = breaksAPromise(step, seen) ? Status.REFUSED : seen.status;
    }
  }

  private boolean breaksAPromise(Plan.Step step, Observation seen) {
    Plan.Operation operation = testbed.hooks.operations().get(step.operation());
    if (seen.status == Status.THREW) {
      return operation.mustSucceed() || operation.mustAccept() && seen.thrown.deliberate() && !step.authored();
    } else if (seen.gaveUp && operation.mustAccept() && !step.authored()) {
      return true;
    }
    return operation.mustSucceed() && seen.status == Status.RETURNED && seen.liveResult == null && !operation.isVoid();
  }

  Object invoke(int index, Object receiver, Object[] arguments) throws ReflectiveOperationException {
    Plan.Operation operation = testbed.hooks.operations().get(index);
    Plan.Member member = binding.operations().get(index);
    if (operation.getsNewInstance()) {
      members.forgetHolders();
    }
    Object result;
    if (operation.both() != null) {
      result = hooks.members().call(operation.both(), receiver, receiver);
    } else if (operation.isOnArgument()) {
      Object self = arguments[0] == null ? new Object() : arguments[0]; // Which no method will accept.
      result = members.call(member, self, Arrays.copyOfRange(arguments, 1, arguments.length));
    } else {
      result = members.call(member, receiver, fitted(arguments, member));
    }
    return operation.isVoid() ? null : result;
  }

  /** An instance finds the files as its last call left them. */
  private void noteFiles(Observation seen) {
    if (seen.liveFiles != null) {
      Disk disk = Disk.current();
      Map<String, byte[]> written = disk.changes();
      seen.written = written.isEmpty() ? null : Snapshots.ofFiles(written);
      if (seen.written != null) {
        seen.liveFiles = new JenisolFileSystem(disk.contents());
        filesOfReceivers.replace(seen.liveReceiver, seen.liveFiles);
      }
    }
  }

  /** A program's main may take the command line or not, whichever the solution's does. */
  private static Object[] fitted(Object[] arguments, Plan.Member member) {
    return switch (member.name().equals("main") ? member.descriptor() : "") {
      case "()V" -> new Object[0];
      case "([Ljava/lang/String;)V" -> arguments.length == 0 ? new Object[] {new String[0]} : arguments;
      default -> arguments;
    };
  }

  private void observe(Plan.Step step, Observation seen, Meter meter) throws ReflectiveOperationException {
    Snapshots results = new Snapshots(this);
    Snapshots arguments = new Snapshots(this);
    try {
      seen.argumentsAfter = arguments.ofArguments(seen.liveArguments);
      seen.returned = Results.snapshot(this, testbed.hooks.operations().get(step.operation()), seen, results);
    } catch (InvocationTargetException | RuntimeException | AssertionError fromLazyResult) {
      seen.liveThrown =
          fromLazyResult instanceof InvocationTargetException ? fromLazyResult.getCause() : fromLazyResult;
    }
    seen.bulk =
        results.nodes + arguments.nodes + (seen.stdout.length() + seen.stderr.length()) / Snapshots.CHARACTERS_PER_NODE;
    seen.needsLive = results.needsLive || arguments.needsLive;
    seen.status = seen.liveThrown == null ? Status.RETURNED : Status.THREW;
    if (seen.liveThrown != null) {
      seen.thrown = new Throwables(this).describe(seen.liveThrown, meter);
    } else if (step.makes() != null && !results.instances.isEmpty()) {
      Object made = results.instances.get(step.makes() % results.instances.size());
      keep(step.makes(), made, seen.liveFiles);
      seen.complaint = tested.isInstance(made) ? validate(made) : null;
    }
    if (isReference && !(results.named.isEmpty() && arguments.named.isEmpty())) {
      seen.twins = Twins.of(Stream.concat(results.named.stream(), arguments.named.stream()).toList(), receivers);
    }
    if (step.disturbs()) {
      Disturbance.scribbleOver(seen.liveArguments, seen.liveResult);
    }
  }

  private void observeExit(Observation seen, Meter meter) throws ReflectiveOperationException {
    seen.liveThrown = null;
    seen.argumentsAfter = new Snapshots(this).ofArguments(seen.liveArguments);
    seen.returned = Value.NULL;
    seen.exitStatus = meter.exitStatus;
    seen.status = Status.RETURNED;
  }

  private String validate(Object instance) throws ReflectiveOperationException {
    try {
      if (testbed.hooks.validator() != null) {
        hooks.members().call(testbed.hooks.validator(), null, instance);
      }
      return null;
    } catch (InvocationTargetException e) {
      return Hooks.complaint(e.getCause());
    }
  }

  /** One more class of this program's, made from its name and what the program calls each type. */
  Class<?> added(String nameInReference, BiFunction<String, UnaryOperator<String>, byte[]> code) {
    String name = names.inProgram(nameInReference);
    return loader.added(name, () -> code.apply(name, names::inProgram));
  }

  Hooks hooks() {
    return hooks;
  }

  boolean defines(Class<?> type) {
    return type.getClassLoader() == loader;
  }

  /** Whether it is of a type whose objects are judged by calling their methods. */
  boolean isInstance(Object object) {
    for (Class<?> type : receiverTypes) {
      if (type.isInstance(object)) {
        return !(object instanceof Enum);
      }
    }
    return false;
  }

  /** What the reference calls a class. */
  String nameOf(Class<?> type) {
    return defines(type) ? names.inReference(type.getName()) : type.getName();
  }

  Class<?> type(String nameInReference) throws ClassNotFoundException {
    return members.type(names.inProgram(nameInReference));
  }

  Collection<Object> receivers() {
    return receivers.values();
  }

  Object receiver(int number) throws Unavailable {
    Object receiver = receivers.get(number);
    if (receiver == null) {
      throw new Unavailable(Status.ORPHANED, null);
    }
    return receiver;
  }

  Integer receiverNumber(Object instance) {
    return receiverNumbers.get(instance);
  }
}
