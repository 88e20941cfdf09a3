package questioner.runtime.instrument;

import java.util.Map;
import java.util.function.Supplier;
import questioner.runtime.meter.Identities;

/** Defines classes from memory, ahead of its parent's, with assertions on. */
public final class Loader extends ClassLoader {
  private final Map<String, byte[]> classes;

  public Loader(Map<String, byte[]> classes, ClassLoader parent) {
    super(parent);
    this.classes = classes;
    setDefaultAssertionStatus(true);
  }

  /** One more class, which shares a package with the others. */
  public Class<?> added(String name, Supplier<byte[]> code) {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    byte[] bytes = code.get();
    return defineClass(name, bytes, 0, bytes.length);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    byte[] bytes = classes.get(name);
    if (bytes == null) {
      boolean isStandard = name.startsWith("kotlin.") && !name.startsWith("kotlin.test.");
      ClassLoader kotlin = isStandard ? KotlinLibrary.installed : null;
      return (kotlin == null ? getParent() : kotlin).loadClass(name);
    }
    Class<?> loaded = findLoadedClass(name);
    if (loaded == null) {
      loaded = defineClass(name, bytes, 0, bytes.length);
      Identities.assignByName(loaded, name);
    }
    return loaded;
  }
}
