package edu.illinois.cs.cs125.questioner.lib;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The code that students start from. The built question must reject it. */
@Target(ElementType.TYPE)
public @interface Starter {}
