package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** A method of the superclass that is called first on every instance. */
@Target(ElementType.METHOD)
public @interface Initializer {}
