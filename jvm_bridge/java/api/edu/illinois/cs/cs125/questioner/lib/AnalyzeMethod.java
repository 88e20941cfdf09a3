package edu.illinois.cs.cs125.questioner.lib;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Checks on one method of a submitted class. Each throws or returns this. */
public final class AnalyzeMethod {
  private final Method method;

  public AnalyzeMethod(Class<?> type, String name, Class<?>... parameters) {
    try {
      method = type.getDeclaredMethod(name, parameters);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(type.getSimpleName() + " should declare the method " + name + ".", e);
    }
  }

  public Method getMethod() {
    return method;
  }

  public AnalyzeMethod isPublic() {
    return require(Modifier.isPublic(method.getModifiers()), "be public");
  }

  public AnalyzeMethod isNotPublic() {
    return require(!Modifier.isPublic(method.getModifiers()), "not be public");
  }

  public AnalyzeMethod isStatic() {
    return require(Modifier.isStatic(method.getModifiers()), "be static");
  }

  public AnalyzeMethod isNotStatic() {
    return require(!Modifier.isStatic(method.getModifiers()), "not be static");
  }

  public AnalyzeMethod returns(Class<?> type) {
    return require(method.getReturnType() == type, "return " + type.getSimpleName());
  }

  private AnalyzeMethod require(boolean holds, String demand) {
    if (!holds) {
      throw new IllegalStateException(method.getName() + " should " + demand + ".");
    }
    return this;
  }
}
