package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Replaces the default comparison of one method, given a {@link TestResult}. */
@Target(ElementType.METHOD)
public @interface Verify {}
