package questioner.runtime.run;

import java.util.Map;
import questioner.runtime.plan.Plan;

/** A program may keep the question's types under other names, as when it is wrapped in a class. */
record TypeNames(Plan.Binding reference, Plan.Binding program) {
  String inProgram(String name) {
    String given = program.types().get(name);
    return given != null ? given : moved(name, reference.type(), program.type());
  }

  /** Without a package, since programs compiled in one batch each have their own. */
  String inReference(String name) {
    for (Map.Entry<String, String> type : program.types().entrySet()) {
      if (type.getValue().equals(name)) {
        return type.getKey();
      }
    }
    String moved = moved(name, program.type(), reference.type());
    return moved.substring(moved.lastIndexOf('.') + 1);
  }

  private static String moved(String name, String from, String to) {
    return name.equals(from) || name.startsWith(from + "$") ? to + name.substring(from.length()) : name;
  }
}
