package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Throws {@link SkipTest} for arguments that must not be tested. */
@Target(ElementType.METHOD)
public @interface FilterParameters {}
