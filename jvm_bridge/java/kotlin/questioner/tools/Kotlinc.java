package questioner.tools;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import kotlin.Unit;
import kotlin.jvm.JvmClassMappingKt;
import kotlin.jvm.internal.DefaultConstructorMarker;
import org.jetbrains.kotlin.KtInMemoryTextSourceFile;
import org.jetbrains.kotlin.KtSourceFile;
import org.jetbrains.kotlin.backend.common.output.OutputFile;
import org.jetbrains.kotlin.cli.common.CLIConfigurationKeysKt;
import org.jetbrains.kotlin.cli.common.arguments.K2JVMCompilerArguments;
import org.jetbrains.kotlin.cli.common.arguments.ParseCommandLineArgumentsKt;
import org.jetbrains.kotlin.cli.common.messages.GroupingMessageCollector;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.EnvironmentConfigFiles;
import org.jetbrains.kotlin.cli.jvm.compiler.VfsBasedProjectEnvironment;
import org.jetbrains.kotlin.cli.pipeline.ArgumentsPipelineArtifact;
import org.jetbrains.kotlin.cli.pipeline.jvm.*;
import org.jetbrains.kotlin.com.intellij.openapi.Disposable;
import org.jetbrains.kotlin.com.intellij.openapi.util.Disposer;
import org.jetbrains.kotlin.config.CommonConfigurationKeysKt;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.config.LanguageVersionSettings;
import org.jetbrains.kotlin.config.Services;
import org.jetbrains.kotlin.diagnostics.KtDiagnostic;
import org.jetbrains.kotlin.diagnostics.KtDiagnosticWithSource;
import org.jetbrains.kotlin.diagnostics.Severity;
import org.jetbrains.kotlin.diagnostics.impl.DiagnosticsCollectorImpl;
import org.jetbrains.kotlin.fir.DependencyListForCliModule;
import org.jetbrains.kotlin.fir.FirSession;
import org.jetbrains.kotlin.fir.FirSessionComponent;
import org.jetbrains.kotlin.fir.FirSourceModuleData;
import org.jetbrains.kotlin.fir.caches.FirThreadUnsafeCachesFactory;
import org.jetbrains.kotlin.fir.pipeline.ConvertToIrKt;
import org.jetbrains.kotlin.fir.pipeline.FirUtilsKt;
import org.jetbrains.kotlin.fir.pipeline.SingleModuleFrontendOutput;
import org.jetbrains.kotlin.fir.session.FirJvmSessionFactory;
import org.jetbrains.kotlin.fir.session.FirSharableJavaComponents;
import org.jetbrains.kotlin.fir.session.KmpModuleKind;
import org.jetbrains.kotlin.name.Name;
import org.jetbrains.kotlin.platform.jvm.JvmPlatforms;
import org.jetbrains.kotlin.util.PerformanceManagerImpl;
import questioner.runtime.compile.Compilation;
import questioner.runtime.compile.Compilation.Fault;
import questioner.runtime.compile.Compilation.Source;
import questioner.runtime.compile.Program;
import questioner.runtime.meter.Runner;
import questioner.runtime.values.Json;

/**
 * The Kotlin compiler's pipeline, run on sources in memory.
 *
 * <p>What has been read of the JDK and the libraries is kept from one compilation to the next. Each gets a source
 * session of its own, so none can see what another declared.
 */
public final class Kotlinc {
  private static final String MODULE = "main";
  // The first compilation loads thousands of classes.
  private static final long CPU_MILLIS = 20_000;
  // A library session remembers every name that it was asked for.
  private static final int USES_PER_LIBRARY_SESSION = 500;
  private static final Name NAME = Name.special("<" + MODULE + ">");
  private static final FirJvmSessionFactory SESSIONS = FirJvmSessionFactory.INSTANCE;
  private static final JvmFrontendPipelinePhase FRONTEND = JvmFrontendPipelinePhase.INSTANCE;

  private final Disposable lifetime = Disposer.newDisposable();
  private final CompilerConfiguration configuration;
  private final VfsBasedProjectEnvironment environment;
  private FirJvmSessionFactory.Context context;
  private DependencyListForCliModule libraries;
  private int uses;

  public Kotlinc(String[] options) {
    K2JVMCompilerArguments arguments = new K2JVMCompilerArguments();
    ParseCommandLineArgumentsKt.parseCommandLineArguments(List.of(options), arguments, false);
    arguments.setModuleName(MODULE);
    ArgumentsPipelineArtifact<K2JVMCompilerArguments> input =
        new ArgumentsPipelineArtifact<>(
            arguments, Services.EMPTY, lifetime,
            new GroupingMessageCollector(MessageCollector.Companion.getNONE(), false, false),
            new PerformanceManagerImpl(JvmPlatforms.INSTANCE.getDefaultJvmPlatform(), MODULE));
    configuration = JvmConfigurationPipelinePhase.INSTANCE.executePhase(input).getConfiguration();
    environment = FRONTEND.createProjectEnvironment(configuration, lifetime, EnvironmentConfigFiles.JVM_CONFIG_FILES);
  }

  public void close() {
    Disposer.dispose(lifetime);
  }

  /** Compiles all the sources together, and keeps the classes of the first {@code wanted}. */
  public Compilation compile(String sourcesJson, int wanted) {
    List<Source> sources = List.of(Json.read(sourcesJson, Source[].class));
    Compilation compilation = Runner.callCompiler(CPU_MILLIS, () -> run(sources, sources.subList(0, wanted)));
    return compilation == null ? new Compilation(null, List.of(Compilation.TOO_COMPLEX)) : compilation;
  }

  private Compilation run(List<Source> sources, List<Source> wanted) throws ReflectiveOperationException {
    CompilerConfiguration own = configuration.copy();
    DiagnosticsCollectorImpl diagnostics = new DiagnosticsCollectorImpl();
    CLIConfigurationKeysKt.setDiagnosticsCollector(own, diagnostics);
    List<KtSourceFile> files = new ArrayList<>();
    sources.forEach(source -> files.add(new KtInMemoryTextSourceFile(source.name(), source.name(), source.text())));

    JvmFrontendPipelineArtifact analysed = analyse(files, own, diagnostics);
    JvmFir2IrPipelineArtifact lowered =
        diagnostics.getHasErrors() ? null : JvmFir2IrPipelinePhase.INSTANCE.executePhase(analysed);
    JvmBackendPipelineArtifact generated =
        diagnostics.getHasErrors() ? null : JvmBackendPipelinePhase.INSTANCE.executePhase(lowered);
    return diagnostics.getHasErrors()
        ? new Compilation(null, faults(diagnostics, sources))
        : new Compilation(new Program(classes(generated, wanted)), List.of());
  }

  private JvmFrontendPipelineArtifact analyse(List<KtSourceFile> files, CompilerConfiguration own,
      DiagnosticsCollectorImpl diagnostics) throws ReflectiveOperationException {
    if (uses++ % USES_PER_LIBRARY_SESSION == 0) {
      openLibraries();
    }
    FirSourceModuleData module =
        new FirSourceModuleData(
            NAME, libraries.getRegularDependencies(), List.of(), List.of(),
            JvmPlatforms.INSTANCE.getUnspecifiedJvmPlatform(), false);
    FirSession session =
        SESSIONS.createSourceSession(
            module, environment.getSearchScopeForProjectJavaSources(), unused -> null, List.of(), own, context, false,
            KmpModuleKind.SingleModule, configurator -> Unit.INSTANCE);
    giveOwnCaches(session);
    List<SingleModuleFrontendOutput> outputs =
        List.of(FirUtilsKt.buildResolveAndCheckFirViaLightTree(session, files, diagnostics, null));
    ConvertToIrKt.runPlatformCheckers(outputs, diagnostics);
    // It takes a value class, which makes its constructor one that Java source cannot name.
    return JvmFrontendPipelineArtifact.class
        .getConstructor(List.class, CompilerConfiguration.class, VfsBasedProjectEnvironment.class, List.class,
            DefaultConstructorMarker.class)
        .newInstance(outputs, own, environment, files, null);
  }

  /** The shared ones would keep a symbol of each source that extends a Java class, and with it the whole session. */
  private static void giveOwnCaches(FirSession session) {
    FirSharableJavaComponents own = new FirSharableJavaComponents(FirThreadUnsafeCachesFactory.INSTANCE);
    for (FirSessionComponent cache :
        List.of(own.getEnhancementStorage(), own.getMappedStorage(), own.getRenamedFunctionsStorage())) {
      session.register(JvmClassMappingKt.getKotlinClass(cache.getClass()), cache);
    }
  }

  private void openLibraries() {
    LanguageVersionSettings settings = CommonConfigurationKeysKt.getLanguageVersionSettings(configuration);
    context = new FirJvmSessionFactory.Context(configuration, environment,
        environment.getSearchScopeForProjectLibraries(), true);
    libraries = FRONTEND.createLibraryListForJvm(MODULE, configuration, List.of());
    FirSession shared = SESSIONS.createSharedLibrarySession(NAME, List.of(), settings, context);
    SESSIONS.createLibrarySession(shared, libraries.getModuleDataProvider(), List.of(), settings, context);
  }

  private static Map<String, byte[]> classes(JvmBackendPipelineArtifact generated, List<Source> wanted) {
    return InlinedCode.classesOf(wanted, generated.getOutputs().get(0).getFactory().asList().stream()
        .filter(file -> file.getRelativePath().endsWith(".class")).map(OutputFile::asByteArray).toList());
  }

  private static List<Fault> faults(DiagnosticsCollectorImpl diagnostics, List<Source> sources) {
    List<Fault> faults = new ArrayList<>();
    diagnostics.getDiagnosticsByFile().forEach((file, found) -> {
      Source source = sources.stream().filter(each -> file != null && each.name().equals(file.getName()))
          .findFirst().orElse(new Source(null, ""));
      found.stream().filter(diagnostic -> diagnostic.getSeverity() == Severity.ERROR)
          .sorted(Comparator.comparingInt(Kotlinc::offsetOf)).limit(Compilation.MOST_FAULTS)
          .forEach(diagnostic -> faults.add(fault(diagnostic, source)));
    });
    faults.sort(Comparator.comparingInt(Fault::line));
    return faults;
  }

  private static Fault fault(KtDiagnostic diagnostic, Source source) {
    int line = offsetOf(diagnostic) < 0 ? 0 : source.lineOf(offsetOf(diagnostic));
    return new Fault(source.name(), line, diagnostic.getFactoryName(), diagnostic.renderMessage());
  }

  private static int offsetOf(KtDiagnostic diagnostic) {
    return diagnostic instanceof KtDiagnosticWithSource placed ? placed.getFirstRange().getStartOffset() : -1;
  }
}
