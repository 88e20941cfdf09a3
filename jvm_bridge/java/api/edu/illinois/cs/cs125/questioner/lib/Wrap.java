package edu.illinois.cs.cs125.questioner.lib;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Students write the methods alone, without the class around them. */
@Target(ElementType.TYPE)
public @interface Wrap {
  boolean autoStarter() default false;
}
