package edu.illinois.cs.cs125.questioner.lib;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Comma-separated classes that students may use without importing them. */
@Target(ElementType.TYPE)
public @interface TemplateImports {
  String paths();
}
