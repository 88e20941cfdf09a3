package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** An extra tested method, which sees each side's instance through a supertype. */
@Target(ElementType.METHOD)
public @interface Both {}
