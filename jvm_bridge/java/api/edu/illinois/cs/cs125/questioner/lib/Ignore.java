package edu.illinois.cs.cs125.questioner.lib;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Leaves a member that only hooks use out of the reference solution. */
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface Ignore {}
