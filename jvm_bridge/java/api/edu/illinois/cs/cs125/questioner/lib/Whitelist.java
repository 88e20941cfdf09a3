package edu.illinois.cs.cs125.questioner.lib;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Comma-separated class-name prefixes. Other library classes that no solution uses are forbidden. */
@Target(ElementType.TYPE)
public @interface Whitelist {
  String paths();
}
