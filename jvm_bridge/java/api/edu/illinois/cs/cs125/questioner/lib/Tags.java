package edu.illinois.cs.cs125.questioner.lib;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Labels stored with the built question. */
@Target(ElementType.TYPE)
public @interface Tags {
  String[] value();
}
