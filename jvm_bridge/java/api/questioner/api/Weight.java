package questioner.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** How much this method counts toward partial credit. Each of the others counts 1. */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Weight {
  double value();
}
