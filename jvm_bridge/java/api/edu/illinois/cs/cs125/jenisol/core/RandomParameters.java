package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Draws one argument list from a Random. The value names a method, or is "*". */
@Target(ElementType.METHOD)
public @interface RandomParameters {
  String value() default "";

  boolean fastCopy() default true;
}
