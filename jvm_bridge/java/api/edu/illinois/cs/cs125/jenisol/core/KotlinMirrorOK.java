package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Kotlin may write this getter or setter as a function rather than a property. */
@Target(ElementType.METHOD)
public @interface KotlinMirrorOK {}
