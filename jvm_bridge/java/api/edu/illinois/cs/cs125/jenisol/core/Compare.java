package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Compares the reference's and the submission's result, and throws if they differ. */
@Target(ElementType.METHOD)
public @interface Compare {}
