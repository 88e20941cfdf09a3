package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** A collection of argument lists that are always tested. The value names a method, or is "*". */
@Target(ElementType.FIELD)
public @interface FixedParameters {
  String value() default "";
}
