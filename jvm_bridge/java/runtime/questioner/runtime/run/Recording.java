package questioner.runtime.run;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import questioner.runtime.compile.Program;
import questioner.runtime.instrument.Instrumented;
import questioner.runtime.meter.Budget;
import questioner.runtime.meter.Halt;
import questioner.runtime.meter.Meter;
import questioner.runtime.meter.Runner;
import questioner.runtime.plan.Plan;
import questioner.runtime.run.Observation.Status;
import questioner.runtime.values.Json;

/** What the reference did on each step of a plan, against which other programs are replayed. */
public final class Recording {
  record IrregularStep(int caseIndex, int stepIndex, Observation seen) {}

  final Testbed testbed;
  final Plan plan;
  /** By case. A case ends early at a halt, which leaves its receivers in no known state. */
  final List<List<Observation>> observations = new ArrayList<>();
  /** Whether comparing takes live objects, so that the reference must run beside each program. */
  boolean needsLive;

  private final Plan.Rationing rationing;
  private boolean gotStuck;
  private double effort;
  private int finishedSteps;
  private long lines;

  Recording(Testbed testbed, Plan plan, Plan.Rationing rationing, long randomSeed) {
    this.rationing = rationing;
    this.testbed = testbed;
    this.plan = plan;
    needsLive = testbed.hooks.compare() != null
        || testbed.hooks.operations().stream().anyMatch(operation -> operation.verify() != null);
    while (observations.size() < plan.cases().size()) {
      try {
        Runner.call(testbed.limits.cpuMillis(), () -> recordRemainingCases(randomSeed));
      } catch (Runner.Stuck e) {
        observations.get(observations.size() - 1).add(Observation.halted(Halt.Reason.TIME));
        effort = Double.POSITIVE_INFINITY;
        gotStuck = true;
      }
    }
  }

  Recording(Testbed testbed, Recording[] sources, int[][] parts) {
    this(testbed, new Plan(new ArrayList<>()), null, 0);
    for (int[] part : parts) {
      Recording source = sources[part[0]];
      plan.cases().add(source.plan.cases().get(part[1]));
      observations.add(source.observations.get(part[1]));
      needsLive |= source.needsLive;
    }
  }

  public byte[] json(int fromCase, int toCase) {
    return Json.write(observations.subList(fromCase, toCase).stream()
        .map(steps -> steps.stream().map(Observation::abridged).toList()).toList());
  }

  public long work() {
    return observations.stream().flatMap(List::stream).mapToLong(seen -> seen.ticks).sum();
  }

  /** The steps that did anything but return or throw on purpose, or that overflowed, without their values. */
  public byte[] irregularSteps() {
    List<IrregularStep> irregular = new ArrayList<>();
    for (int caseIndex = 0; caseIndex < observations.size(); caseIndex++) {
      List<Observation> steps = observations.get(caseIndex);
      for (int stepIndex = 0; stepIndex < steps.size(); stepIndex++) {
        Observation seen = steps.get(stepIndex);
        boolean ended = seen.status == Status.RETURNED || seen.status == Status.THREW && seen.thrown.deliberate();
        if (!ended || seen.overflowed) {
          irregular.add(new IrregularStep(caseIndex, stepIndex, seen.withoutValues()));
        }
      }
    }
    return Json.write(irregular);
  }

  /** The judge is Python's. It takes a step as JSON, and answers with its difference as JSON, or with null. */
  public Replay replay(Program program, String binding, boolean hasStatics, String role,
      Function<byte[], String> judge) {
    Instrumented instrumented = program.as(Instrumented.Role.valueOf(role));
    return new Replay(this, instrumented, Json.read(binding, Plan.Binding.class), hasStatics, judge);
  }

  private Void recordRemainingCases(long randomSeed) throws ReflectiveOperationException {
    Side side = testbed.referenceSide(randomSeed);
    ClassLoader common = null;
    for (Plan.Case next : plan.cases().subList(observations.size(), plan.cases().size())) {
      List<Observation> steps = new ArrayList<>();
      observations.add(steps);
      common = testbed.commonCodeFor(next.fresh(), common);
      side.begin(common, next.fresh());
      for (Plan.Step step : next.steps()) {
        Observation seen = take(side, next, step);
        needsLive |= seen.needsLive;
        seen.releaseLiveObjects();
        steps.add(seen);
        common = side.wasInterrupted ? null : common;
        if (seen.status == Status.HALTED) {
          common = null;
          break;
        }
      }
    }
    return null;
  }

  private Observation take(Side side, Plan.Case whole, Plan.Step step) throws ReflectiveOperationException {
    Plan.Size size = whole.size();
    Budget budget = testbed.limits.reference();
    boolean isRationed = rationing != null && !step.authored();
    if (isRationed && gotStuck && rationing.skippedOnceStuck().contains(size)) {
      return Observation.halted(Halt.Reason.TIME);
    }
    boolean isCutBack = isRationed && effort > rationing.effortBeforeSmall().get(size);
    Budget allowed = isCutBack ? rationing.small() : budget;
    for (Plan.Tier tier : isRationed ? rationing.tiers() : List.<Plan.Tier>of()) {
      allowed = finishedSteps >= tier.afterSteps() && lines > tier.afterLines() ? tier.budget() : allowed;
    }
    if (isRationed) { // A step that prints more is left out anyway.
      allowed = allowed.printingAtMost((rationing.mostBulk() + 1) * Snapshots.CHARACTERS_PER_NODE);
    }
    Observation seen;
    Meter.current().metersLibraries = isRationed && rationing.metersLibraries();
    try {
      seen = side.take(whole, step, allowed);
    } finally {
      Meter.current().metersLibraries = false;
    }
    if (seen.status != Status.HALTED) {
      finishedSteps++;
      lines += seen.ticks;
    }
    Runner.leaveIfAbandoned();
    boolean isBulky = isRationed && (seen.bulk > rationing.mostBulk() || seen.halt == Halt.Reason.OUTPUT);
    effort += seen.status == Status.HALTED && !isBulky ? 1 : (double) seen.ticks / budget.lines();
    return isBulky ? Observation.halted(Halt.Reason.OUTPUT) : seen;
  }
}
