package edu.illinois.cs.cs125.questioner.lib;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Comma-separated prefixes of class names that submissions may not use. */
@Target(ElementType.TYPE)
public @interface Blacklist {
  String paths();
}
