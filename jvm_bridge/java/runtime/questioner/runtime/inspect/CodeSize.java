package questioner.runtime.inspect;

import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.tree.*;

/** Size as instructions plus literal data. Names and bootstrap tables are free, so streams are cheap. */
public final class CodeSize {
  // Messages are long and honest, so text counts for less than a table of numbers does.
  private static final int CHARACTERS_PER_UNIT = 4;

  private CodeSize() {}

  public static int of(List<ClassNode> classes) {
    return classes.stream().flatMap(type -> type.methods.stream())
        .flatMap(method -> Arrays.stream(method.instructions.toArray())).mapToInt(CodeSize::of).sum();
  }

  private static int of(AbstractInsnNode instruction) {
    if (instruction instanceof LdcInsnNode constant && constant.cst instanceof String text) {
      return 1 + text.length() / CHARACTERS_PER_UNIT;
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      return 1 + lookup.keys.size();
    }
    return instruction.getOpcode() < 0 ? 0 : 1;
  }
}
