package questioner.runtime.run;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import questioner.runtime.compile.Program;
import questioner.runtime.instrument.Instrumented;
import questioner.runtime.instrument.Loader;
import questioner.runtime.meter.Line;
import questioner.runtime.meter.Runner;
import questioner.runtime.plan.Plan;
import questioner.runtime.plan.PlanReader;
import questioner.runtime.values.Json;

/** One question's compiled control class and common code: where its plans are recorded. */
public final class Testbed {
  record Listing(int count, String fault) {}

  final Program common;
  final Program control;
  final Plan.Binding binding;
  final Plan.Limits limits;
  final Plan.Hooks hooks;
  /** For a hash code that breaks its contract, and for one that keeps it. */
  final String[] hashWords;

  private final ClassLoader libraries;

  public Testbed(Program common, Program control, ClassLoader libraries, String binding, String hooks, String limits,
      String[] hashWords) {
    this.hashWords = hashWords;
    this.common = common;
    this.control = control;
    this.libraries = libraries;
    this.binding = Json.read(binding, Plan.Binding.class);
    this.hooks = Json.read(hooks, Plan.Hooks.class);
    this.limits = Json.read(limits, Plan.Limits.class);
  }

  /**
   * Runs the reference through a plan.
   *
   * @param rationing null gives every step the whole budget
   * @param randomSeed feeds the reference's unseeded randomness, should it have any
   */
  public Recording record(String plan, String rationing, long randomSeed) throws IOException {
    return new Recording(this, PlanReader.read(plan), Json.read(rationing, Plan.Rationing.class), randomSeed);
  }

  /** Each of the parts is the number of a source, and the index of one of its cases. */
  public Recording gather(Recording[] sources, String parts) {
    return new Recording(this, sources, Json.read(parts, int[][].class));
  }

  /** How many values one of the author's fixed lists holds. */
  public byte[] count(int generator) throws Runner.Stuck {
    return Json.write(Runner.call(limits.cpuMillis(), () -> {
      Side side = helperSide();
      try {
        return new Listing(side.hooks().listed(hooks.generators().get(generator)).length, null);
      } catch (InvocationTargetException e) {
        Throwable thrown = e.getCause() instanceof ExceptionInInitializerError ? e.getCause().getCause() : e.getCause();
        return new Listing(0, thrown.toString());
      }
    }));
  }

  public byte[] branchLines() {
    return Json.write(oracle().tracing.sites.stream().map(Line::line).toList());
  }

  /** A side on which hooks can run outside any step, with its meter started. */
  Side helperSide() throws ClassNotFoundException {
    Side side = referenceSide(0);
    side.begin(commonCodeFor(true, null), true);
    side.startMeter(limits.reference());
    side.console.open("", limits.reference().outputBytes());
    return side;
  }

  Side referenceSide(long randomSeed) {
    return new Side(this, oracle(), randomSeed);
  }

  Instrumented oracle() {
    return control.as(Instrumented.Role.ORACLE);
  }

  /** The common code for the next case: the same as before unless the case needs fresh statics. */
  ClassLoader commonCodeFor(boolean fresh, ClassLoader previous) {
    boolean stale = fresh && hooks.commonHasStatics();
    return previous == null || stale ? new Loader(common.as(Instrumented.Role.COMMON).classes, libraries) : previous;
  }
}
