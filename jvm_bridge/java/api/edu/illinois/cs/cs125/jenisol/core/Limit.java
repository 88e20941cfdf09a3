package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The most calls of this method on one instance, or in one run of a program. */
@Target(ElementType.METHOD)
public @interface Limit {
  int value();
}
