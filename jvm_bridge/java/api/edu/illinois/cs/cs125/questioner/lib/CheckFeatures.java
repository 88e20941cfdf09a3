package edu.illinois.cs.cs125.questioner.lib;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Judges the language features a submission uses: return advice, or throw to reject it. */
@Target(ElementType.METHOD)
public @interface CheckFeatures {}
