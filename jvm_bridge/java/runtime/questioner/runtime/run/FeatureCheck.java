package questioner.runtime.run;

import edu.illinois.cs.cs125.jeed.core.Features;
import edu.illinois.cs.cs125.questioner.lib.Language;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import questioner.runtime.meter.Runner;
import questioner.runtime.plan.Plan;
import questioner.runtime.values.Json;

/** Calls the author's {@code @CheckFeatures} method. */
public final class FeatureCheck {
  record Request(Plan.Member hook, Language language, Features solution, Features submission) {}

  /** {@code refusal} is the message of what the hook threw, if it did. */
  record Answer(List<String> remarks, String refusal) {}

  private FeatureCheck() {}

  public static byte[] run(Testbed testbed, String requestJson) throws Runner.Stuck {
    Request request = Json.read(requestJson, Request.class);
    return Json.write(Runner.call(testbed.limits.cpuMillis(), () -> {
      Members members = testbed.helperSide().hooks().members();
      try {
        Object remarks = ((Method) members.find(request.hook)).getParameterCount() == 2
            ? members.call(request.hook, null, request.solution, request.submission)
            : members.call(request.hook, null, request.language, request.solution, request.submission);
        return new Answer(remarks instanceof List<?> list
            ? list.stream().map(String::valueOf).toList() : List.of(), null);
      } catch (InvocationTargetException e) {
        return new Answer(List.of(), Hooks.complaint(e.getCause()));
      }
    }));
  }
}
