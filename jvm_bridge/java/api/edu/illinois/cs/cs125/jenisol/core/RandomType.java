package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Draws one value of a type from a Random. */
@Target(ElementType.METHOD)
public @interface RandomType {
  boolean fastCopy() default true;
}
