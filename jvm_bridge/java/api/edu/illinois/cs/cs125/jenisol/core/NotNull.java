package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** This parameter is never given a generated null. */
@Target(ElementType.PARAMETER)
public @interface NotNull {}
