package edu.illinois.cs.cs125.questioner.lib;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Another right answer, which the built question must accept. */
@Target(ElementType.TYPE)
public @interface AlsoCorrect {}
