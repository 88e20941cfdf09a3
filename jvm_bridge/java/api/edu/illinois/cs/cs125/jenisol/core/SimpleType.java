package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** An array of the ordinary values of one type. */
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface SimpleType {
  boolean fastCopy() default true;
}
