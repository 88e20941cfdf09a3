package edu.illinois.cs.cs125.jenisol.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Calls get generated files in an in-memory file system. */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR, ElementType.TYPE})
public @interface ProvideFileSystem {}
