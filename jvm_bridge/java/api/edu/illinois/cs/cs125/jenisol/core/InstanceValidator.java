package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Inspects each instance that a submission makes, and throws to reject it. */
@Target(ElementType.METHOD)
public @interface InstanceValidator {}
