package questioner.runtime.run;

import java.util.List;
import java.util.Map;
import questioner.runtime.meter.Budget;
import questioner.runtime.values.Value;

/** What Python decided to run. questioner.model.plan documents each field. */
record Plan(List<Case> cases) {
  enum Size { PLAIN, LARGE, EXTREME }

  record Case(List<Step> steps, boolean fresh, Size size, double magnitude) {}

  record Step(int operation, Integer receiver, List<Value> arguments, Value stdin, Value files, Integer makes,
      boolean disturbs, boolean authored) {}

  record Member(String owner, String name, String descriptor, Member holder, int omitted) {}

  record Binding(String type, List<Member> operations, boolean kotlin, Map<String, String> types) {}

  record Generator(Member member, boolean needsReceiver) {}

  enum Result { VALUE, SIGN, HASH, OBJECT }

  enum Identity { IGNORED, REUSE, EXACT }

  record Operation(Member both, Member filter, Member verify, Member check, boolean comparesOutput,
      List<Integer> ignoredArguments, boolean isUnordered, Result result, Identity identity, boolean isOnArgument,
      boolean getsNewInstance, boolean mustSucceed, boolean mustAccept, int draws) {}

  record NodeClass(List<String> data, List<String> links) {}

  enum Output { EXACT, TRIMMED, LENIENT }

  record Hooks(List<Operation> operations, List<Generator> generators, Member compare, Member validator,
      List<String> receiverTypes, Map<String, List<String>> getters, Map<String, NodeClass> nodeClasses,
      List<String> quotedMessages, Output output, boolean solutionHasStatics, boolean commonHasStatics) {}

  record Rationing(Budget small, Map<Size, Double> effortBeforeSmall, List<Size> skippedOnceStuck, int mostBulk,
      List<Tier> tiers) {}

  record Tier(int afterSteps, long afterLines, Budget budget) {}

  record Tolerance(double relative, double absolute) {}

  record Comparison(Tolerance doubles, Tolerance floats, double ulpsOfInput, List<String> argumentChecks) {}

  record Limits(Budget reference, Budget graded, int multiplier, long cpuMillis) {}
}
