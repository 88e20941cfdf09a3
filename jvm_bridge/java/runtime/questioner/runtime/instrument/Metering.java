package questioner.runtime.instrument;

import static org.objectweb.asm.Opcodes.*;
import static questioner.runtime.instrument.Instructions.firstReal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;
import questioner.runtime.meter.Meter;

/** Threads {@link Meter}'s probes through a method whose frames were read expanded. */
public final class Metering {
  private static final int REFERENCE_BYTES = 4;

  private final MethodNode method;
  private final InsnList code;
  private final int depthSlot;

  private Metering(MethodNode method) {
    this.method = method;
    code = method.instructions;
    depthSlot = method.maxLocals;
  }

  /** {@code lineNumbering} maps a source line to its probe; it is null for the author's helpers. */
  static void apply(MethodNode method, int methodNumber, IntUnaryOperator lineNumbering) {
    Metering metering = new Metering(method);
    metering.unguardHandlers();
    metering.probeInstructions(lineNumbering);
    metering.probeHandlers();
    method.instructions.insert(new VarInsnNode(ISTORE, metering.depthSlot));
    method.instructions.insert(probe("enter(I)I", new LdcInsnNode(methodNumber)));
  }

  /** Makes a method return a default at once when it is already running. Needs compressed frames. */
  static void cutRecursion(MethodNode method, int methodNumber) {
    LabelNode proceed = new LabelNode();
    InsnList guard = probe("isReentered(I)Z", new LdcInsnNode(methodNumber));
    guard.add(new JumpInsnNode(IFEQ, proceed));
    Type result = Type.getReturnType(method.desc);
    guard.add(method.name.equals("<init>")
        ? Instructions.of(new InsnNode(ACONST_NULL), new InsnNode(ATHROW))
        : Instructions.of(new InsnNode(defaultOf(result)), new InsnNode(result.getOpcode(IRETURN))));
    guard.add(Instructions.of(proceed, new FrameNode(F_SAME, 0, null, 0, null), new InsnNode(NOP)));
    method.instructions.insert(guard);
  }

  private static int defaultOf(Type type) {
    return switch (type.getSort()) {
      case Type.VOID -> NOP;
      case Type.LONG -> LCONST_0;
      case Type.FLOAT -> FCONST_0;
      case Type.DOUBLE -> DCONST_0;
      case Type.ARRAY, Type.OBJECT -> ACONST_NULL;
      default -> ICONST_0;
    };
  }

  private void probeInstructions(IntUnaryOperator lineNumbering) {
    Set<LabelNode> behind = new HashSet<>();
    for (AbstractInsnNode instruction : code.toArray()) {
      int opcode = instruction.getOpcode();
      if (instruction instanceof LabelNode label) {
        behind.add(label);
      } else if (instruction instanceof FrameNode frame) {
        declareDepthSlot(frame);
      } else if (instruction instanceof LineNumberNode line) {
        int number = lineNumbering == null ? -1 : lineNumbering.applyAsInt(line.line);
        probeAt(code, line, number < 0 ? probe("tick()V") : probe("line(I)V", new LdcInsnNode(number)));
      } else if (targets(instruction).stream().anyMatch(behind::contains)) {
        code.insertBefore(instruction, probe("tick()V"));
      } else if (opcode >= IRETURN && opcode <= RETURN) {
        code.insertBefore(instruction, probe("leave(I)V", new VarInsnNode(ILOAD, depthSlot)));
      } else if (opcode == ATHROW && instruction.getPrevious().getOpcode() != NOP) { // See InlinedCode.
        code.insertBefore(instruction, probe("throwing(Ljava/lang/Throwable;)V", new InsnNode(DUP)));
      } else if (opcode == NEWARRAY || opcode == ANEWARRAY) {
        LdcInsnNode bytes = new LdcInsnNode(elementBytes(instruction));
        code.insertBefore(instruction, probe("array(II)V", new InsnNode(DUP), bytes));
      } else if (instruction instanceof MultiANewArrayInsnNode grid && grid.dims > 1) {
        LdcInsnNode bytes = new LdcInsnNode(cellBytes(grid));
        code.insertBefore(instruction, probe("grid(III)V", new InsnNode(DUP2), bytes));
      } else if (instruction instanceof MethodInsnNode call) {
        probeReservation(call);
      }
    }
  }

  private void probeReservation(MethodInsnNode call) {
    switch (call.owner + "." + call.name + call.desc.substring(0, call.desc.indexOf(')') + 1)) {
      case "java/lang/String.repeat(I)", "kotlin/text/StringsKt.repeat(Ljava/lang/CharSequence;I)" ->
          code.insertBefore(call, probe("repeating(Ljava/lang/CharSequence;I)V", new InsnNode(DUP2)));
      case "java/lang/StringBuilder.<init>(I)", "java/util/ArrayList.<init>(I)" ->
          code.insertBefore(call, probe("reserve(II)V", new InsnNode(DUP), new InsnNode(ICONST_1)));
      default -> {}
    }
  }

  private void probeHandlers() {
    Set<LabelNode> probed = new HashSet<>();
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (probed.add(block.handler)) {
        VarInsnNode depth = new VarInsnNode(ILOAD, depthSlot);
        probeAt(code, block.handler, probe("caught(Ljava/lang/Throwable;I)V", new InsnNode(DUP), depth));
      }
    }
  }

  /** Compilers let finally and synchronized handlers guard themselves, where a halt would spin. */
  private void unguardHandlers() {
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      int handler = code.indexOf(block.handler);
      if (code.indexOf(block.start) <= handler && handler < code.indexOf(block.end)) {
        block.end = block.handler;
      }
    }
    method.tryCatchBlocks.removeIf(block -> firstReal(block.start) == firstReal(block.end));
  }

  static void probeAt(InsnList code, AbstractInsnNode marker, InsnList probe) {
    AbstractInsnNode next = firstReal(marker);
    if (next != null && next.getOpcode() == NEW) {
      // Frames name an unconstructed object by the offset of its NEW, so that must keep its label.
      code.insert(next, probe);
    } else if (next != null) {
      code.insertBefore(next, probe);
    }
  }

  private void declareDepthSlot(FrameNode frame) {
    List<Object> locals = new ArrayList<>(frame.local);
    int slots = 0;
    for (Object local : locals) {
      slots += local == LONG || local == DOUBLE ? 2 : 1;
    }
    for (; slots < depthSlot; slots++) {
      locals.add(TOP);
    }
    locals.add(INTEGER);
    frame.local = locals;
  }

  public static List<LabelNode> targets(AbstractInsnNode instruction) {
    if (instruction instanceof JumpInsnNode jump) {
      return List.of(jump.label);
    } else if (instruction instanceof TableSwitchInsnNode table) {
      return withDefault(table.labels, table.dflt);
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      return withDefault(lookup.labels, lookup.dflt);
    }
    return List.of();
  }

  private static List<LabelNode> withDefault(List<LabelNode> cases, LabelNode otherwise) {
    List<LabelNode> labels = new ArrayList<>(cases);
    labels.add(otherwise);
    return labels;
  }

  private static int elementBytes(AbstractInsnNode allocation) {
    // The low two bits of NEWARRAY's type codes are the logarithm of the element size.
    return allocation instanceof IntInsnNode primitive ? 1 << (primitive.operand & 3) : REFERENCE_BYTES;
  }

  private static int cellBytes(MultiANewArrayInsnNode grid) {
    return switch (grid.desc.charAt(grid.dims)) {
      case 'Z', 'B' -> 1;
      case 'C', 'S' -> 2;
      case 'J', 'D' -> 8;
      default -> REFERENCE_BYTES;
    };
  }

  private static InsnList probe(String signature, AbstractInsnNode... operands) {
    InsnList probe = Instructions.of(operands);
    probe.add(Instructions.call(Meter.class, signature));
    return probe;
  }
}
