package questioner.runtime.inspect;

import static org.objectweb.asm.Opcodes.*;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;
import questioner.runtime.instrument.Instructions;
import questioner.runtime.instrument.Metering;

/** A class's instructions as plain data. Python's execution.bytecode documents them. */
public final class Bytecode {
  record Method(String name, String descriptor, int modifiers, List<List<Object>> code, List<Integer> lines,
      List<List<Object>> handlers) {}

  public record CompiledClass(String name, List<String> parents, List<String> fields, List<Method> methods) {}

  private static final Map<Integer, String> MNEMONICS = mnemonics();

  private final Map<LabelNode, Integer> positions = new HashMap<>();

  private Bytecode() {}

  public static CompiledClass of(byte[] bytes) {
    ClassNode type = Instructions.read(bytes, ClassReader.SKIP_FRAMES);
    List<String> parents = new ArrayList<>(type.interfaces);
    parents.add(type.superName);
    // Compilers copy a constant to where it is used, so only one that others can read has a value that matters.
    List<String> fields = type.fields.stream().map(field ->
        field.access + field.desc + field.name + "=" + ((field.access & ACC_PRIVATE) == 0 ? field.value : "")).toList();
    return new CompiledClass(type.name, parents, fields, type.methods.stream().map(new Bytecode()::method).toList());
  }

  private Method method(MethodNode method) {
    List<AbstractInsnNode> real = new ArrayList<>();
    List<Integer> lines = new ArrayList<>();
    int line = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LabelNode label) {
        positions.put(label, real.size());
      } else if (instruction instanceof LineNumberNode number) {
        line = number.line;
      } else if (instruction.getOpcode() != NOP) {
        real.add(instruction);
        lines.add(line);
      }
    }
    List<List<Object>> handlers = method.tryCatchBlocks.stream().map(block -> Arrays.<Object>asList(
        positions.get(block.start), positions.get(block.end), positions.get(block.handler), block.type)).toList();
    List<List<Object>> code = real.stream().map(this::plain).toList();
    return new Method(method.name, method.desc, method.access, code, lines, handlers);
  }

  private List<Object> plain(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof LdcInsnNode constant) {
      return List.of("LDC", constant.cst.getClass().getSimpleName(), escaped(constant.cst.toString()));
    } else if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
      List<Integer> keys = instruction instanceof TableSwitchInsnNode table
          ? IntStream.rangeClosed(table.min, table.max).boxed().toList() : ((LookupSwitchInsnNode) instruction).keys;
      return List.of("SWITCH", keys, Metering.targets(instruction).stream().map(positions::get).toList());
    }
    List<Object> parts = new ArrayList<>(List.of(MNEMONICS.get(opcode)));
    parts.addAll(operands(instruction));
    return parts;
  }

  private List<Object> operands(AbstractInsnNode instruction) {
    if (instruction instanceof IntInsnNode number) {
      return List.of(number.operand);
    } else if (instruction instanceof VarInsnNode local) {
      return List.of(local.var);
    } else if (instruction instanceof IincInsnNode increment) {
      return List.of(increment.var, increment.incr);
    } else if (instruction instanceof JumpInsnNode jump) {
      return List.of(positions.get(jump.label));
    } else if (instruction instanceof TypeInsnNode type) {
      return List.of(type.desc);
    } else if (instruction instanceof MultiANewArrayInsnNode array) {
      return List.of(array.desc, array.dims);
    } else if (instruction instanceof FieldInsnNode field) {
      return List.of(field.owner, field.name, field.desc);
    } else if (instruction instanceof MethodInsnNode call) {
      return List.of(call.owner, call.name, call.desc);
    } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      return List.of(escaped(dynamic.bsm + Arrays.toString(dynamic.bsmArgs)), dynamic.name, dynamic.desc);
    }
    return List.of();
  }

  /** Two texts that differ must still differ after crossing as UTF-8, even in half a surrogate pair. */
  private static String escaped(String text) {
    StringBuilder ascii = new StringBuilder();
    text.chars()
        .forEach(unit -> ascii.append(unit < ' ' || unit > '~' || unit == '\\' ? "\\" + unit + ";" : (char) unit));
    return ascii.toString();
  }

  private static Map<Integer, String> mnemonics() {
    Map<Integer, String> names = new HashMap<>();
    for (Field field : Opcodes.class.getFields()) {
      if (field.getType() == int.class && !field.getName().matches("(ACC_|[THF]_|V|ASM|SOURCE_).*")) {
        try {
          names.put(field.getInt(null), field.getName());
        } catch (IllegalAccessException e) {
          throw new AssertionError(e);
        }
      }
    }
    return names;
  }
}
