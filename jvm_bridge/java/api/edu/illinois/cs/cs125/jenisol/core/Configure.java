package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** With {@code strictOutput}, output is compared even if the reference never prints. */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Configure {
  boolean strictOutput() default false;
}
