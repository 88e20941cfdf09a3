package questioner.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import questioner.runtime.Observation.Status;

/** Runs one program through a recorded plan. jvm_bridge/bench.py documents the modes. */
final class Replay {
  enum Mode { GRADE, ALL, OUTCOMES, FIRST, WITHOUT_RECURSION, PROBE }

  record Mismatch(int caseIndex, int stepIndex, Judge.Aspect aspect, int argument, Observation expected,
      Observation actual) {}

  record Report(String outcomes, List<Mismatch> mismatches, long lines, long allocated, List<Integer> recursionDepths,
      boolean printed, List<Instrumented.Line> unreached, List<Branches.Site> sites) {}

  private static final char PASSED = '.';
  private static final char FAILED = 'F';
  private static final char HALTED = 'H';
  private static final char SKIPPED = '-';

  private static final int MAX_MISMATCHES = 12;
  private static final int WEIGHED_STEPS = 64;
  // Effort is counted in whole budgets. Past the first figure, large inputs get a small budget;
  // past the second, the run ends. Together they bound a run that is slow on every step.
  private static final double EFFORT_BEFORE_THRIFT = 4;
  private static final double MAX_EFFORT = 256;
  private static final int THRIFT = 32;
  /** A program that finished a step on this share of its budget is slow rather than stuck. */
  private static final double SLOW = 1.0 / 64;

  private final Recording recording;
  private final Bench bench;
  private final Instrumented program;
  private final Plan.Binding binding;
  private final Mode mode;

  private final char[] outcomes;
  private final List<Mismatch> mismatches = new ArrayList<>();
  private final List<Mismatch> haltsOnLargeInputs = new ArrayList<>();
  private final TreeSet<Integer> recursionDepths = new TreeSet<>();
  private final boolean[] covered;
  private final Branches branches;
  private int caseIndex;
  private int stepIndex;
  private long lines;
  private long allocated;
  private double effort;
  private boolean isSlow;
  private boolean ranOutOfTime;
  private boolean printed;
  private boolean finished;

  Replay(Recording recording, Instrumented program, Plan.Binding binding, Mode mode) {
    this.recording = recording;
    this.program = program;
    this.binding = binding;
    this.mode = mode;
    bench = recording.bench;
    covered = new boolean[program.lineProbes.size()];
    branches = new Branches(program);
    effort = mode == Mode.PROBE ? EFFORT_BEFORE_THRIFT + 1 : 0;
    outcomes = new char[recording.plan.cases().size()];
    Arrays.fill(outcomes, SKIPPED);
  }

  Report run() {
    while (!finished && caseIndex < outcomes.length) {
      try {
        Runner.call(bench.limits.cpuMillis(), this::replayRemainingCases);
      } catch (Runner.Stuck e) {
        if (caseIndex == outcomes.length) {
          break; // Stuck while being weighed, which has no say in the verdict.
        }
        Observation expected = recording.observations.get(caseIndex).get(stepIndex);
        halted(new Mismatch(caseIndex, stepIndex, Judge.Aspect.HALT, -1, expected,
            Observation.halted(Halt.Reason.TIME)));
        caseIndex++;
      }
    }
    if (!isSlow) {
      haltsOnLargeInputs.forEach(this::failed);
    }
    return new Report(new String(outcomes), mismatches, lines, allocated, List.copyOf(recursionDepths), printed,
        program.linesWhere(covered, false), mode == Mode.GRADE || mode == Mode.PROBE ? branches.sites() : List.of());
  }

  private Void replayRemainingCases() throws ReflectiveOperationException {
    Side reference = recording.needsLive ? bench.referenceSide(0) : null;
    Side graded = new Side(bench, program, binding, covered, branches);
    ClassLoader common = null;
    for (; !finished && caseIndex < outcomes.length; caseIndex++) {
      Plan.Case next = recording.plan.cases().get(caseIndex);
      if (ranOutOfTime && sizeOf(next) != Plan.Size.PLAIN) {
        continue;
      }
      common = bench.commonCodeFor(next, common);
      graded.begin(common, next.fresh());
      if (reference != null) {
        reference.begin(common, next.fresh());
      }
      replay(next, reference, graded);
      if (graded.wasInterrupted()) {
        common = null; // A halt leaves statics half updated, which must not fail the next case.
      }
    }
    if (mode == Mode.GRADE && mismatches.isEmpty() && common != null && !ranOutOfTime) {
      weigh(graded, common);
    }
    return null;
  }

  /**
   * Takes the first steps again to count their allocation. By now their classes are loaded and
   * their lambdas linked, so the figure is the same in a cold JVM and a warm one.
   */
  private void weigh(Side graded, ClassLoader common) throws ReflectiveOperationException {
    branches.moveTo(Branches.NOWHERE, 0);
    Meter meter = Meter.current();
    int passes = program.hasStaticState ? 2 : 1; // The last fresh case may have unloaded everything.
    for (int pass = 0; pass < passes; pass++) {
      allocated = 0;
      graded.members.forgetHolders();
      int steps = 0;
      for (int index = 0; index < outcomes.length && steps < WEIGHED_STEPS; index++) {
        Plan.Case next = recording.plan.cases().get(index);
        if (outcomes[index] == PASSED && next.size() != Plan.Size.EXTREME) {
          graded.begin(common, false);
          for (Plan.Step step : next.steps()) {
            meter.weighing = true;
            Observation seen = graded.take(step, bench.limits.graded());
            meter.weighing = false;
            allocated += seen.status == Status.RETURNED ? seen.allocated : 0;
            steps++;
          }
        }
      }
    }
  }

  private void replay(Plan.Case current, Side reference, Side graded) throws ReflectiveOperationException {
    Judge judge = new Judge(bench, reference, graded);
    List<Observation> recorded = recording.observations.get(caseIndex);
    for (stepIndex = 0; stepIndex < recorded.size(); stepIndex++) {
      Plan.Step step = current.steps().get(stepIndex);
      if (mode == Mode.PROBE && !isClean(step, recorded.get(stepIndex))) {
        return;
      }
      branches.moveTo(caseIndex, stepIndex);
      Observation expected =
          reference == null ? recorded.get(stepIndex) : reference.take(step, bench.limits.reference());
      Budget budget = bench.limits.graded().above(expected, bench.limits.multiplier());
      boolean isThrifty =
          effort > EFFORT_BEFORE_THRIFT && (sizeOf(current) != Plan.Size.PLAIN || !mismatches.isEmpty());
      Observation actual = graded.take(step, isThrifty ? budget.divided(THRIFT) : budget);
      Runner.leaveIfAbandoned();
      measure(current, step, budget, actual);
      Judge.Difference difference = judge.compare(current, step, expected, actual);
      if (difference != null) {
        Mismatch mismatch =
            new Mismatch(caseIndex, stepIndex, difference.aspect(), difference.argument(), expected, actual);
        if (actual.status == Status.HALTED) {
          halted(mismatch);
        } else {
          failed(mismatch);
        }
        return;
      }
    }
    outcomes[caseIndex] = PASSED;
  }

  /** Running out of budget on a probe says only that a program is slower than the reference. */
  private Plan.Size sizeOf(Plan.Case current) {
    return mode == Mode.PROBE ? Plan.Size.EXTREME : current.size();
  }

  /** Spares the program the steps that Python would find unfair anyway. */
  private boolean isClean(Plan.Step step, Observation expected) {
    boolean isBehaviour = expected.status == Status.THREW
        && (expected.thrown.deliberate() || step.authored() || bench.hooks.solutionThrows());
    return (expected.status == Status.RETURNED || isBehaviour) && (step.authored() || !expected.overflowed);
  }

  private void measure(Plan.Case current, Plan.Step step, Budget budget, Observation actual) {
    double share = Math.min(1, budget.shareUsedBy(actual));
    effort += share;
    if (actual.status == Status.HALTED) {
      return;
    }
    isSlow |= share >= SLOW;
    printed |= !bench.hooks.operations().get(step.operation()).comparesOutput()
        && !(actual.stdout.isEmpty() && actual.stderr.isEmpty());
    recursionDepths.add(actual.recursion);
    if (current.size() != Plan.Size.EXTREME) {
      lines += actual.lines;
    }
    if (effort > MAX_EFFORT) {
      actual.status = Status.HALTED;
      actual.halt = Halt.Reason.LINES;
    }
  }

  private void halted(Mismatch mismatch) {
    ranOutOfTime |= mismatch.actual().halt == Halt.Reason.TIME || effort > MAX_EFFORT / 2;
    Plan.Size size = sizeOf(recording.plan.cases().get(mismatch.caseIndex()));
    if (size == Plan.Size.PLAIN) {
      finished = mismatches.isEmpty() || ranOutOfTime;
      failed(mismatch);
    } else if (size == Plan.Size.LARGE) {
      haltsOnLargeInputs.add(mismatch);
    }
  }

  private void failed(Mismatch mismatch) {
    outcomes[mismatch.caseIndex()] = mismatch.aspect() == Judge.Aspect.HALT ? HALTED : FAILED;
    finished |= mode == Mode.FIRST || mode == Mode.WITHOUT_RECURSION;
    if (mismatches.size() < (mode == Mode.OUTCOMES ? 1 : MAX_MISMATCHES)) {
      mismatches.add(new Mismatch(mismatch.caseIndex(), mismatch.stepIndex(), mismatch.aspect(), mismatch.argument(),
          mismatch.expected().abridged(), mismatch.actual().abridged()));
    }
  }
}
