package edu.illinois.cs.cs125.questioner.lib;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Credits the source of the question. */
@Target(ElementType.TYPE)
public @interface Cite {
  String source();

  String link() default "";
}
