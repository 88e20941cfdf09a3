package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Submissions must declare this private method too. */
@Target(ElementType.METHOD)
public @interface CheckDesign {}
