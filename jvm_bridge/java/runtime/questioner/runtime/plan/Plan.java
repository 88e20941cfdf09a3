package questioner.runtime.plan;

import java.util.List;
import java.util.Map;
import questioner.runtime.meter.Budget;
import questioner.runtime.values.Value;

/** What Python decided to run. questioner.model.plan documents each field. */
public record Plan(List<Case> cases) {
  public enum Size { PLAIN, LARGE, EXTREME }

  public record Case(List<Step> steps, boolean fresh, Size size, double magnitude) {}

  public record Step(int operation, Integer receiver, List<Value> arguments, Value stdin, Value files,
      Integer makes, boolean disturbs, boolean authored) {}

  public record Member(String owner, String name, String descriptor, Member holder, int omitted,
      boolean takesReceiver) {}

  public record Binding(String type, List<Member> operations, boolean kotlin, Map<String, String> types) {}

  public record Generator(Member member, boolean needsReceiver) {}

  public enum Result { VALUE, SIGN, HASH, OBJECT, NESTED, REMOVAL }

  public enum Identity { IGNORED, REUSE, EXACT }

  public record Operation(Member both, Member filter, Member verify, Member check, boolean comparesOutput,
      List<Integer> ignoredArguments, boolean isUnordered, boolean forgivesSlips, Result result, Identity identity,
      boolean isOnArgument, boolean getsNewInstance, boolean mustSucceed, boolean mustAccept, int draws,
      boolean checksObject, boolean checksOwnTypes, boolean isVoid) {}

  public record NodeClass(List<String> data, List<String> links) {}

  public enum Output { EXACT, TRIMMED, LENIENT }

  public record Hooks(List<Operation> operations, List<Generator> generators, Member compare, Member validator,
      List<String> receiverTypes, Map<String, List<String>> getters, Map<String, NodeClass> nodeClasses,
      List<String> quotedMessages, Output output, boolean solutionHasStatics, boolean commonHasStatics) {}

  public record Rationing(Budget small, Map<Size, Double> effortBeforeSmall, List<Size> skippedOnceStuck, int mostBulk,
      List<Tier> tiers, boolean metersLibraries) {}

  public record Tier(int afterSteps, long afterLines, Budget budget) {}

  public record Limits(Budget reference, Budget graded, int multiplier, long cpuMillis) {}
}
