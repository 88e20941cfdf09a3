package questioner.runtime.instrument;

import static java.util.Map.entry;
import static org.objectweb.asm.Opcodes.*;
import static questioner.runtime.instrument.Instructions.call;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.tree.*;
import questioner.runtime.meter.Branches;
import questioner.runtime.meter.Checked;
import questioner.runtime.meter.Line;

/** Routes arithmetic through {@link Checked}, and reports branches to {@link Branches}. */
public final class Tracing {
  private static final Map<Integer, String> ARITHMETIC =
      Map.ofEntries(
          entry(IADD, "add(II)I"), entry(LADD, "add(JJ)J"),
          entry(ISUB, "subtract(II)I"), entry(LSUB, "subtract(JJ)J"),
          entry(IMUL, "multiply(II)I"), entry(LMUL, "multiply(JJ)J"),
          entry(IDIV, "divide(II)I"), entry(LDIV, "divide(JJ)J"),
          entry(INEG, "negate(I)I"), entry(LNEG, "negate(J)J"),
          entry(L2I, "toInt(J)I"), entry(D2I, "toInt(D)I"), entry(F2I, "toInt(F)I"),
          entry(D2L, "toLong(D)J"), entry(F2L, "toLong(F)J"),
          entry(L2D, "toDouble(J)D"), entry(I2F, "toFloat(I)F"), entry(L2F, "toFloat(J)F"),
          entry(I2C, "toChar(I)I"), entry(I2S, "toShort(I)I"), entry(I2B, "toByte(I)I"));

  private static final Map<Integer, String> WIDE_COMPARISONS =
      Map.of(LCMP, "order(JJ)I", DCMPL, "orderNanFirst(DD)I", DCMPG, "orderNanLast(DD)I");
  private static final Redirects LIBRARY_ARITHMETIC =
      new Redirects(
          Map.of(
              "java/lang/Math.abs(I)I", checked("abs"),
              "java/lang/Math.abs(J)J", checked("abs"),
              "java/lang/Math.round(D)J", checked("round"),
              "java/lang/Integer.sum(II)I", checked("add"),
              "java/lang/Long.sum(JJ)J", checked("add"),
              "java/util/stream/IntStream.sum()I", checked("sum"),
              "java/util/stream/LongStream.sum()J", checked("sum")));

  /** The source line of each conditional jump, switch case and handler, by site number. */
  public final List<Line> sites = new ArrayList<>();

  private static Redirects.Target checked(String name) {
    return new Redirects.Target(Checked.class, name);
  }

  static void noteOverflow(MethodNode method) {
    LIBRARY_ARITHMETIC.apply(method);
    InsnList code = method.instructions;
    for (AbstractInsnNode instruction : code.toArray()) {
      if (ARITHMETIC.containsKey(instruction.getOpcode())) {
        code.set(instruction, call(Checked.class, ARITHMETIC.get(instruction.getOpcode())));
      } else if (instruction instanceof IincInsnNode increment) {
        code.insertBefore(increment, Instructions.of(new VarInsnNode(ILOAD, increment.var),
            new LdcInsnNode(increment.incr), call(Checked.class, "add(II)I"), new InsnNode(POP)));
      }
    }
  }

  void noteBranches(MethodNode method, String file) {
    InsnList code = method.instructions;
    Set<LabelNode> arms = new LinkedHashSet<>();
    method.tryCatchBlocks.forEach(block -> arms.add(block.handler));
    int line = 0;
    for (AbstractInsnNode instruction : code.toArray()) {
      int opcode = instruction.getOpcode();
      if (instruction instanceof LineNumberNode number) {
        line = number.line;
      } else if (WIDE_COMPARISONS.containsKey(opcode)) {
        code.set(instruction, call(Branches.class, WIDE_COMPARISONS.get(opcode)));
      } else if (instruction instanceof JumpInsnNode && opcode != GOTO && !asksForAssertions(instruction)) {
        code.insertBefore(instruction, branchProbe(opcode, sites.size()));
        sites.add(new Line(file, line));
      } else if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
        arms.addAll(Metering.targets(instruction));
      }
    }
    for (LabelNode arm : arms) {
      Metering.probeAt(code, arm, Instructions.of(new LdcInsnNode(sites.size()), call(Branches.class, "reach(I)V")));
      sites.add(new Line(file, lineOf(arm)));
    }
  }

  private static int lineOf(LabelNode label) {
    AbstractInsnNode node = label.getNext() instanceof LineNumberNode ? label.getNext() : label;
    while (node != null && !(node instanceof LineNumberNode)) {
      node = node.getPrevious();
    }
    return node == null ? 0 : ((LineNumberNode) node).line;
  }

  private static InsnList branchProbe(int opcode, int site) {
    boolean twoOperands = opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE;
    boolean references = opcode >= IF_ACMPEQ;
    InsnList probe = Instructions.of(new InsnNode(twoOperands ? DUP2 : DUP));
    if (!twoOperands) {
      probe.add(new InsnNode(references ? ACONST_NULL : ICONST_0));
    }
    String signature = references ? "compare(Ljava/lang/Object;Ljava/lang/Object;II)V" : "compare(IIII)V";
    probe.add(Instructions.of(new LdcInsnNode(opcode), new LdcInsnNode(site), call(Branches.class, signature)));
    return probe;
  }

  private static boolean asksForAssertions(AbstractInsnNode jump) {
    return jump.getPrevious() instanceof FieldInsnNode field
        && (field.name.equals("$assertionsDisabled") || field.owner.equals("kotlin/_Assertions"));
  }
}
