package questioner.runtime.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;
import questioner.runtime.io.Keyboard;
import questioner.runtime.meter.Meter;
import questioner.runtime.meter.Patterns;
import questioner.runtime.meter.Ranges;

/** Sends calls of chosen library methods, and references to them, to static stand-ins of ours. */
final class Redirects {
  record Target(Class<?> owner, String name) {}

  static final Redirects SEEDED_RANDOMNESS =
      new Redirects(
          Map.of(
              "java/lang/Math.random()D", new Target(Meter.class, "randomDouble"),
              "java/lang/StrictMath.random()D", new Target(Meter.class, "randomDouble"),
              "java/util/Collections.shuffle(Ljava/util/List;)V", new Target(Meter.class, "shuffle")));

  static final Redirects WHOLE_PROGRAMS =
      new Redirects(
          Map.of(
              "java/lang/System.exit(I)V", new Target(Meter.class, "exit"),
              "java/io/Reader.ready()Z", new Target(Keyboard.class, "ready"),
              "java/io/BufferedReader.ready()Z", new Target(Keyboard.class, "ready"),
              "java/io/InputStreamReader.ready()Z", new Target(Keyboard.class, "ready"),
              "java/io/InputStream.available()I", new Target(Keyboard.class, "available"),
              "java/io/BufferedInputStream.available()I", new Target(Keyboard.class, "available")));

  static final Redirects COUNTED_RANGES =
      new Redirects(
          Map.of(
              "java/util/stream/IntStream.range(II)Ljava/util/stream/IntStream;",
              new Target(Ranges.class, "range"),
              "java/util/stream/IntStream.rangeClosed(II)Ljava/util/stream/IntStream;",
              new Target(Ranges.class, "rangeClosed"),
              "java/util/stream/LongStream.range(JJ)Ljava/util/stream/LongStream;",
              new Target(Ranges.class, "range"),
              "java/util/stream/LongStream.rangeClosed(JJ)Ljava/util/stream/LongStream;",
              new Target(Ranges.class, "rangeClosed")));

  static final Redirects STOPPABLE_PATTERNS =
      new Redirects(
          Map.of(
              "java/util/regex/Pattern.matcher(Ljava/lang/CharSequence;)Ljava/util/regex/Matcher;",
              new Target(Patterns.class, "matcher"),
              "java/util/regex/Pattern.matches(Ljava/lang/String;Ljava/lang/CharSequence;)Z",
              new Target(Patterns.class, "matches"),
              "java/lang/String.matches(Ljava/lang/String;)Z",
              new Target(Patterns.class, "textMatches"),
              "java/lang/String.split(Ljava/lang/String;)[Ljava/lang/String;",
              new Target(Patterns.class, "split"),
              "java/lang/String.split(Ljava/lang/String;I)[Ljava/lang/String;",
              new Target(Patterns.class, "split"),
              "java/util/regex/Pattern.split(Ljava/lang/CharSequence;)[Ljava/lang/String;",
              new Target(Patterns.class, "split"),
              "java/util/regex/Pattern.split(Ljava/lang/CharSequence;I)[Ljava/lang/String;",
              new Target(Patterns.class, "split"),
              "java/lang/String.replaceAll(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;",
              new Target(Patterns.class, "replaceAll"),
              "java/lang/String.replaceFirst(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;",
              new Target(Patterns.class, "replaceFirst")));

  private final Map<String, Target> targets;

  /** Keys are {@code owner.name(descriptor)}. A stand-in takes the receiver, if any, first. */
  Redirects(Map<String, Target> targets) {
    this.targets = targets;
  }

  void apply(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof MethodInsnNode call && call.getOpcode() != INVOKESPECIAL) {
        Handle standIn = standIn(call.owner, call.name, call.desc, call.getOpcode() == INVOKESTATIC);
        if (standIn != null) {
          method.instructions.set(
              call, new MethodInsnNode(INVOKESTATIC, standIn.getOwner(), standIn.getName(), standIn.getDesc()));
        }
      } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
        Instructions.replaceMethodReferences(dynamic, handle -> Objects.requireNonNullElse(
            standIn(handle.getOwner(), handle.getName(), handle.getDesc(), handle.getTag() == H_INVOKESTATIC), handle));
      }
    }
  }

  /** Turns {@code new Random()} and {@code super()} in a subclass into their seeded forms. */
  static void seedRandomConstructors(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof MethodInsnNode call
          && call.owner.equals("java/util/Random")
          && call.name.equals("<init>")
          && call.desc.equals("()V")) {
        method.instructions.insertBefore(call, Instructions.call(Meter.class, "randomSeed()J"));
        call.desc = "(J)V";
      }
    }
  }

  private Handle standIn(String owner, String name, String descriptor, boolean isStatic) {
    Target target = targets.get(owner + "." + name + descriptor);
    if (target == null) {
      return null;
    }
    String full = isStatic ? descriptor : "(L" + owner + ";" + descriptor.substring(1);
    return new Handle(H_INVOKESTATIC, Type.getInternalName(target.owner()), target.name(), full, false);
  }
}
