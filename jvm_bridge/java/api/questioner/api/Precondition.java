package questioner.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks {@code boolean f(parameters...)}, which says whether a call may be tested. Unless it is static, it is called
 * on the solution's object, just before that call.
 */
@Target(ElementType.METHOD)
public @interface Precondition {
  /** The method that it is for, or the class's name for a constructor. It may be left out where only one fits. */
  String value() default "";
}
