package questioner.runtime.compile;

import com.sun.tools.javac.main.DelegatingJavaFileManager;
import com.sun.tools.javac.platform.PlatformUtils;
import com.sun.tools.javac.util.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.*;
import questioner.runtime.compile.Compilation.Source;

/** Gives javac its sources from memory and catches the classes it writes. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
  /** The compiler searches it on every task. */
  private static final ClassLoader WITHOUT_PLUGINS =
      new ClassLoader(null) {
        @Override
        public Enumeration<URL> getResources(String name) {
          return Collections.emptyEnumeration();
        }
      };

  private List<String> wanted = List.of();
  private Map<String, byte[]> kept = new HashMap<>();

  private MemoryFiles(JavaFileManager disk) {
    super(disk);
  }

  static MemoryFiles forRelease(int release, String[] classPath) throws IOException {
    StandardJavaFileManager disk =
        com.sun.tools.javac.api.JavacTool.create().getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    disk.setLocationFromPaths(StandardLocation.CLASS_PATH, Arrays.stream(classPath).map(Path::of).toList());
    disk.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
    if (release == Runtime.version().feature()) {
      return new MemoryFiles(disk);
    }
    // What --release does, but once: the option reopens the old API's archive for every task,
    // and closes it under the symbols that a reused context still holds.
    Context context = new Context();
    DelegatingJavaFileManager.installReleaseFileManager(
        context, PlatformUtils.lookupPlatformDescription("" + release).getFileManager(), disk);
    return new MemoryFiles(context.get(JavaFileManager.class));
  }

  static JavaFileObject sourceFile(Source source) {
    return new SimpleJavaFileObject(uri(source.name()), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return source.text();
      }

      @Override
      public String getName() {
        return source.name();
      }

      /** A file may have any name, whichever public classes it declares. */
      @Override
      public boolean isNameCompatible(String simpleName, Kind wantedKind) {
        return !simpleName.endsWith("-info");
      }
    };
  }

  void keepClassesOf(List<Source> sources) {
    wanted = sources.stream().map(Source::name).toList();
    kept = new HashMap<>();
  }

  Map<String, byte[]> kept() {
    return kept;
  }

  @Override
  public boolean contains(Location location, FileObject file) {
    return true;
  }

  @Override
  public ClassLoader getClassLoader(Location location) {
    return WITHOUT_PLUGINS;
  }

  @Override
  public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind,
      FileObject source) {
    Map<String, byte[]> destination = wanted.contains(source.getName()) ? kept : new HashMap<>();
    return new SimpleJavaFileObject(uri("class"), kind) {
      @Override
      public OutputStream openOutputStream() {
        return new ByteArrayOutputStream() {
          @Override
          public void close() {
            destination.put(name, toByteArray());
          }
        };
      }
    };
  }

  private static URI uri(String name) {
    return Path.of("/", name).toUri();
  }
}
