package questioner.runtime.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import questioner.runtime.instrument.Instrumented;
import questioner.runtime.meter.Branches;
import questioner.runtime.meter.Budget;
import questioner.runtime.meter.Halt;
import questioner.runtime.meter.Line;
import questioner.runtime.meter.Meter;
import questioner.runtime.meter.Runner;
import questioner.runtime.meter.Stopwatch;
import questioner.runtime.plan.Plan;
import questioner.runtime.run.Observation.Status;
import questioner.runtime.run.StepComparison.Aspect;
import questioner.runtime.run.StepComparison.Difference;
import questioner.runtime.values.Json;

/**
 * Runs one program through the recorded cases that Python asks for, and reports what each did and cost. It returns at
 * every halt, since only Python knows what a halt means.
 */
public final class Replay {
  record Request(List<Integer> cases, int start, Map<Plan.Size, Budget> budgets, Map<Integer, Integer> lengths,
      boolean stopsAtMismatch, int mostMismatches, double mostEffort, long mostCpuMillis, boolean isTimed) {}

  record Mismatch(int caseIndex, int stepIndex, Aspect aspect, int argument, Observation expected,
      Observation actual) {}

  record Progress(String outcomes, List<Mismatch> mismatches, Mismatch halt, double effort, long cpuMillis) {}

  record Cost(long lines, int depth, long allocatedBytes, int outputBytes, long cpuMillis) {}

  record Coverage(long[] lines, List<Integer> recursionDepths, boolean printed, List<Line> unreached,
      List<Branches.Site> sites) {}

  private static final char PASSED = '.';
  private static final char DIFFERED = 'F';
  private static final char HALTED = 'H';
  private static final char NOT_RUN = '-';

  private final Recording recording;
  private final Testbed testbed;
  private final Instrumented program;
  private final Plan.Binding binding;
  private final boolean hasStatics;
  private final Function<byte[], String> judge;

  private final boolean[] covered;
  private final Branches branches;
  private final long[] linesByCase;
  private final long[] ticksByCase;
  private final Cost[] lastCosts;
  private final TreeSet<Integer> recursionDepths = new TreeSet<>();
  private boolean printed;

  private Side graded;
  /** Null unless comparing takes live objects. */
  private Side reference;
  private ClassLoader common;

  Replay(Recording recording, Instrumented program, Plan.Binding binding, boolean hasStatics,
      Function<byte[], String> judge) {
    this.judge = judge;
    this.hasStatics = hasStatics;
    this.recording = recording;
    this.program = program;
    this.binding = binding;
    testbed = recording.testbed;
    covered = new boolean[Math.max(program.lineProbes.size(), testbed.oracle().lineProbes.size())];
    branches = new Branches(program.tracing.sites);
    linesByCase = new long[recording.plan.cases().size()];
    ticksByCase = new long[linesByCase.length];
    lastCosts = new Cost[linesByCase.length];
  }

  public byte[] run(String request) {
    Pass pass = new Pass(Json.read(request, Request.class));
    try {
      Runner.call(testbed.limits.cpuMillis(), pass::run);
    } catch (Runner.Stuck e) {
      pass.noteStuck();
      unload();
    }
    return Json.write(pass.progress());
  }

  /**
   * Takes cases again to count their allocation. By now their classes are loaded and their lambdas linked, so the
   * figure is the same in a cold JVM and a warm one.
   */
  public long weigh(int[] cases) {
    try {
      return Runner.call(testbed.limits.cpuMillis(), () -> {
        branches.moveTo(Branches.NOWHERE, 0);
        if (hasStatics || common == null) {
          allocatedBy(cases); // The last case may have unloaded everything.
        }
        return allocatedBy(cases);
      });
    } catch (Runner.Stuck e) {
      unload();
      return 0;
    }
  }

  /** Lets go of the program's classes, and so of whatever their static fields hold. */
  public void unload() {
    graded = null;
    reference = null;
    common = null;
  }

  public byte[] coverage() {
    List<Line> unreached = program.unreachedLines(covered);
    return Json.write(new Coverage(linesByCase, List.copyOf(recursionDepths), printed, unreached, branches.sites()));
  }

  /** Of the last step that each case took, or null. */
  public byte[] costs() {
    return Json.write(lastCosts);
  }

  public byte[] work() {
    return Json.write(ticksByCase);
  }

  private void begin(boolean fresh) throws ClassNotFoundException {
    if (graded == null) {
      graded = new Side(testbed, program, binding, hasStatics, covered, branches);
      reference = recording.needsLive ? testbed.referenceSide(0) : null;
    }
    common = testbed.commonCodeFor(fresh, common);
    graded.begin(common, fresh);
    if (reference != null) {
      reference.begin(common, fresh);
    }
  }

  private long allocatedBy(int[] cases) throws ReflectiveOperationException {
    Meter meter = Meter.current();
    long allocated = 0;
    begin(false);
    graded.members.forgetHolders();
    for (int index : cases) {
      graded.begin(common, false);
      Plan.Case current = recording.plan.cases().get(index);
      for (Plan.Step step : current.steps()) {
        meter.weighing = true;
        Observation seen = graded.take(current, step, testbed.limits.graded());
        meter.weighing = false;
        allocated += seen.status == Status.RETURNED ? seen.allocated : 0;
      }
    }
    return allocated;
  }

  /** The work of one request. */
  private final class Pass {
    private final Request request;
    private final int[] order;
    private final StringBuilder outcomes = new StringBuilder();
    private final List<Mismatch> mismatches = new ArrayList<>();
    private Mismatch halt;
    private double effort;
    private Stopwatch stopwatch;
    private int caseIndex;
    private int stepIndex;

    Pass(Request request) {
      this.request = request;
      order = request.cases == null
          ? IntStream.range(0, linesByCase.length).toArray()
          : request.cases.stream().mapToInt(Integer::intValue).toArray();
    }

    Void run() throws ReflectiveOperationException {
      stopwatch = new Stopwatch();
      for (int position = request.start; position < order.length; position++) {
        caseIndex = order[position];
        char outcome = runCase(recording.plan.cases().get(caseIndex));
        outcomes.append(outcome);
        boolean isSpent = effort > request.mostEffort || stopwatch.isPast(request.mostCpuMillis);
        if (outcome == HALTED || outcome == DIFFERED && request.stopsAtMismatch || isSpent) {
          break;
        }
      }
      return null;
    }

    void noteStuck() {
      Observation expected = recording.observations.get(caseIndex).get(stepIndex);
      halt = mismatch(Difference.in(Aspect.HALT), expected, Observation.halted(Halt.Reason.TIME));
      outcomes.append(HALTED);
    }

    Progress progress() {
      return new Progress(outcomes.toString(), mismatches, halt, effort, stopwatch.cpuMillis());
    }

    private char runCase(Plan.Case current) throws ReflectiveOperationException {
      Budget budget = request.budgets.get(current.size());
      if (budget == null) {
        return NOT_RUN;
      }
      begin(current.fresh());
      StepComparison comparison = new StepComparison(testbed, reference, graded, judge);
      int length = request.lengths.getOrDefault(caseIndex, recording.observations.get(caseIndex).size());
      char outcome = PASSED;
      for (stepIndex = 0; stepIndex < length && outcome == PASSED; stepIndex++) {
        outcome = stopwatch.isPast(request.mostCpuMillis) ? NOT_RUN : runStep(current, budget, comparison);
      }
      if (graded.wasInterrupted) {
        common = null; // A halt leaves statics half updated, which must not fail the next case.
      }
      return outcome;
    }

    private char runStep(Plan.Case current, Budget budget, StepComparison comparison)
        throws ReflectiveOperationException {
      Plan.Step step = current.steps().get(stepIndex);
      branches.moveTo(caseIndex, stepIndex);
      Observation expected = reference == null
          ? recording.observations.get(caseIndex).get(stepIndex)
          : reference.take(current, step, testbed.limits.reference());
      long began = request.isTimed ? stopwatch.cpuMillis() : 0;
      Observation actual = graded.take(current, step, expected.raise(budget, testbed.limits.multiplier()));
      Runner.leaveIfAbandoned();
      effort += actual.shareOf(expected.raise(testbed.limits.graded(), testbed.limits.multiplier()));
      if (actual.status != Status.HALTED) {
        measure(step, actual, request.isTimed ? stopwatch.cpuMillis() - began : 0);
      }
      Difference difference = comparison.compare(current, step, expected, actual);
      if (difference == null) {
        return PASSED;
      } else if (actual.status == Status.HALTED) {
        halt = mismatch(difference, expected, actual);
        return HALTED;
      } else if (mismatches.size() < request.mostMismatches) {
        mismatches.add(mismatch(difference, expected, actual));
      }
      return DIFFERED;
    }

    private void measure(Plan.Step step, Observation actual, long cpuMillis) {
      int output = actual.stdout.length() + actual.stderr.length();
      printed |= output > 0 && !testbed.hooks.operations().get(step.operation()).comparesOutput();
      recursionDepths.add(actual.recursion);
      linesByCase[caseIndex] += actual.lines;
      ticksByCase[caseIndex] = actual.ticks + (stepIndex == 0 ? 0 : ticksByCase[caseIndex]);
      lastCosts[caseIndex] = new Cost(actual.ticks, actual.depth, actual.allocated, output, cpuMillis);
    }

    private Mismatch mismatch(Difference difference, Observation expected, Observation actual) {
      return new Mismatch(
          caseIndex, stepIndex, difference.aspect(), difference.argument(), expected.abridged(), actual.abridged());
    }
  }
}
