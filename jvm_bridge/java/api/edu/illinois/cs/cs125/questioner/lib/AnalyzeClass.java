package edu.illinois.cs.cs125.questioner.lib;

import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Checks on a submitted class, for an {@code @InstanceValidator} or {@code @Verify}. Each throws or returns this. */
public final class AnalyzeClass {
  private final Class<?> type;

  public AnalyzeClass(Class<?> type) {
    this.type = type;
  }

  public AnalyzeClass isPublic() {
    return require(Modifier.isPublic(type.getModifiers()), "be public");
  }

  public AnalyzeClass isNotPublic() {
    return require(!Modifier.isPublic(type.getModifiers()), "not be public");
  }

  public AnalyzeClass isFinal() {
    return require(Modifier.isFinal(type.getModifiers()), "be final");
  }

  public AnalyzeClass isNotFinal() {
    return require(!Modifier.isFinal(type.getModifiers()), "not be final");
  }

  public AnalyzeClass isAbstract() {
    return require(Modifier.isAbstract(type.getModifiers()), "be abstract");
  }

  public AnalyzeClass isNotAbstract() {
    return require(!Modifier.isAbstract(type.getModifiers()), "not be abstract");
  }

  public AnalyzeClass hasNoPublicFields() {
    return require(publicFields() == 0, "have no public fields");
  }

  public AnalyzeClass hasAtMostPublicFields(int most) {
    return require(publicFields() <= most, "have at most " + most + " public fields");
  }

  public AnalyzeClass inheritsFrom(Class<?> parent) {
    return require(parent != type && parent.isAssignableFrom(type), "inherit from " + parent.getSimpleName());
  }

  public AnalyzeClass shouldNotOverride(String name, Class<?>... parameters) {
    boolean overrides = Arrays.stream(type.getDeclaredMethods())
        .anyMatch(method -> method.getName().equals(name) && Arrays.equals(method.getParameterTypes(), parameters));
    return require(!overrides, "not override " + name);
  }

  public boolean isKotlin() {
    return Arrays.stream(type.getAnnotations())
        .anyMatch(annotation -> annotation.annotationType().getName().equals("kotlin.Metadata"));
  }

  public boolean isLambda() {
    return type.isHidden();
  }

  public boolean getHasInnerClasses() {
    return type.getDeclaredClasses().length > 0;
  }

  /** Each of {@code same} must equal every other, and none of {@code different}. */
  public static void checkEquals(Object[] same, Object[] different) {
    for (Object one : same) {
      AnalyzeClass analysis = new AnalyzeClass(one.getClass());
      analysis.require(Arrays.stream(same).allMatch(one::equals), "equal instances that hold the same values");
      analysis.require(Arrays.stream(different).noneMatch(one::equals), "not equal instances that differ");
    }
  }

  private long publicFields() {
    return Arrays.stream(type.getDeclaredFields())
        .filter(field -> Modifier.isPublic(field.getModifiers())
            && !(isKotlin() && field.getName().equals("Companion")))
        .count();
  }

  private AnalyzeClass require(boolean holds, String demand) {
    if (!holds) {
      throw new IllegalStateException(type.getSimpleName() + " should " + demand + ".");
    }
    return this;
  }
}
