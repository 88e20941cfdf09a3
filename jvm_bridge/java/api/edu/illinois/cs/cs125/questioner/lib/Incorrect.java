package edu.illinois.cs.cs125.questioner.lib;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** A wrong answer, which the built question must reject for the stated reason. */
@Target(ElementType.TYPE)
public @interface Incorrect {
  String value() default "test";

  String reason() default "test";
}
