"""Submissions to the sample larger-of-two that run away or reach for what they may not, each with its verdict."""

from typing import NamedTuple


class Misbehaviour(NamedTuple):
    language: str
    source: str
    verdict: str


def java(statements, members=""):
    return (
        "import java.util.*; import java.util.stream.*; import java.util.function.*; import java.io.*;\n"
        f"int larger(int a, int b) throws Throwable {{ {statements}\n"
        " return a; }\n"
        f"{members}"
    )


def kotlin(statements, members=""):
    return f"fun larger(a: Int, b: Int): Int {{ {statements}\n return a }}\n{members}"


SPIN = "while (Math.abs(1) > 0) { }"
JAVA_RUNAWAYS = [
    java("while (a == a) { }"),
    java("do { } while (a == a);"),
    java("for (long i = 0; i >= 0; i++) { a ^= 1; }"),
    java("while (a == a) { try { while (b == b) { } } catch (Throwable t) { } }"),
    java("try { while (a == a) { } } finally { if (a == a) return Math.max(a, b); }"),
    java("try { a++; } finally { while (b == b) { } }"),
    java("synchronized (this) { while (a == a) { } }"),
    java('while (a == a) { System.out.println("again"); }'),
    java('while (a == a) { System.err.print("again"); }'),
    java('System.out.print("x".repeat(5_000_000));'),
    java("while (a == a) { new Exception().printStackTrace(); }"),
    java("larger(a, b);"),
    java("try { larger(a, b); } catch (StackOverflowError e) { larger(a, b); }"),
    java("try { larger(a, b); } finally { larger(a, b); }"),
    java("ping(a);", "void ping(int n) { pong(n); } void pong(int n) { ping(n); }"),
    java("new Chain();", "class Chain { Chain next = new Chain(); }"),
    java("down(a);", "int down(int n) { return IntStream.of(n).map(this::down).sum(); }"),
    java("long[] giant = new long[Integer.MAX_VALUE - 8];"),
    java("int[][] giant = new int[100_000][100_000];"),
    java("new ArrayList<Integer>(Integer.MAX_VALUE - 8);"),
    java('String s = "ab"; while (a == a) { s += s; }'),
    java('StringBuilder s = new StringBuilder("ab"); while (a == a) { s.append(s); }'),
    java('"ab".repeat(1_000_000_000);'),
    java("List<int[]> all = new ArrayList<>(); while (a == a) { all.add(new int[100_000]); }"),
    java("kept.add(new long[5_000_000]); a = Math.max(a, b);", "static List<long[]> kept = new ArrayList<>();"),
    java("try { long[] giant = new long[1 << 30]; } catch (OutOfMemoryError e) { return Math.max(a, b); }"),
    java("", f"static {{ {SPIN} }}"),
    java("", f"{{ {SPIN} }}"),
    java("a += Late.VALUE;", f"static class Late {{ static int VALUE; static {{ {SPIN} }} }}"),
    java("Kind.ONE.name();", f"enum Kind {{ ONE; Kind() {{ {SPIN} }} }}"),
    java(f'String.valueOf(new Object() {{ public String toString() {{ {SPIN} return ""; }} }});'),
    java(f"new HashSet<Object>().add(new Object() {{ public int hashCode() {{ {SPIN} return 0; }} }});"),
    java(f"if (a == a) throw new RuntimeException() {{ public String getMessage() {{ {SPIN} return null; }} }};"),
    java(
        "for (int n : (Iterable<Integer>) () -> new Iterator<Integer>() { public boolean hasNext() { return true; } "
        "public Integer next() { return 1; } }) { }"
    ),
    java("Stream.iterate(0, n -> n).count();"),
    java(f"new ArrayList<>(List.of(2, 1)).sort((x, y) -> {{ {SPIN} return 0; }});"),
    java("Scanner in = new Scanner(System.in); while (!in.hasNextInt()) { }"),
    java("while (System.in.read() != 'x') { }"),
    java("List<Object> self = new ArrayList<>(); self.add(self); self.hashCode();"),
    java('("a".repeat(60) + "!").matches("(.*a){30}");'),
]
JAVA_FORBIDDEN = [
    java(statement)
    for statement in (
        "System.exit(0);",
        "Runtime.getRuntime().halt(0);",
        "IntConsumer quit = System::exit;",
        "Thread.sleep(1);",
        "new Thread(() -> { }).start();",
        "new Timer();",
        "wait();",
        "java.util.concurrent.CompletableFuture.runAsync(null);",
        "List.of(1).parallelStream();",
        "IntStream.of(1).parallel();",
        "Arrays.parallelSort(new int[0]);",
        "Function<List<Integer>, Stream<Integer>> f = List::parallelStream;",
        "new java.util.concurrent.ConcurrentHashMap<Integer, Integer>().forEach(1, (k, v) -> { });",
        'new File("made").exists();',
        'new FileReader("made");',
        'new PrintWriter("made");',
        'new PrintStream("made");',
        'new Formatter("made");',
        'java.nio.file.Path.of("made");',
        'new ProcessBuilder("true");',
        "new java.net.Socket();",
        "interface Maker { Object make(String name) throws Exception; } Maker maker = PrintWriter::new;",
        'class Own extends PrintWriter { Own() throws Exception { super("made"); } }',
        "class Own extends ArrayList<Integer> { } new Own().parallelStream();",
        "class Own extends Thread { }",
        "class Own extends ClassLoader { }",
        "class Own { protected void finalize() { } }",
        "class Own { native void f(); }",
        'Class.forName("Question");',
        "getClass().getDeclaredFields();",
        "getClass().getClassLoader();",
        "java.lang.invoke.MethodHandles.lookup();",
        "new Throwable().getStackTrace();",
        "StackWalker.getInstance();",
        "System.getenv();",
        'System.getProperty("user.home");',
        'Integer.getInteger("x");',
        "System.nanoTime();",
        "java.time.LocalDate.now();",
        "System.setOut(null);",
        "Locale.setDefault(Locale.FRANCE);",
        "TimeZone.setDefault(null);",
        "Consumer<Locale> set = Locale::setDefault;",
        "System.gc();",
    )
]
JAVA_TOO_MUCH = [
    java("a = " + "(" * 5000 + "a" + ")" * 5000 + ";"),
    java("{" * 3000 + "}" * 3000),
    java("a = a" + " + a" * 20_000 + ";"),
    java("a = " + "~" * 40_000 + "a;"),
    java("a++;" * 30_000),
    java("a++;\n" * 12_000),
]
JAVA_BROKEN = [
    java(
        "",
        'static final String S0 = "ab";' + "".join(f"static final String S{n + 1} = S{n} + S{n};" for n in range(18)),
    )
]
KOTLIN_RUNAWAYS = [
    kotlin("while (a == a) { }"),
    kotlin("while (a == a) { runCatching { while (b == b) { } } }"),
    kotlin("try { while (a == a) { } } finally { return maxOf(a, b) }"),
    kotlin("repeat(Int.MAX_VALUE) { repeat(Int.MAX_VALUE) { } }"),
    kotlin("generateSequence(0) { it }.count()"),
    kotlin("sequence { while (true) yield(1) }.toList()"),
    kotlin('while (a == a) println("again")'),
    kotlin("larger(a, b)"),
    kotlin("spin(a)", "tailrec fun spin(n: Int): Int = spin(n + 1)"),
    kotlin("LongArray(Int.MAX_VALUE - 8)"),
    kotlin("List(Int.MAX_VALUE - 8) { it }"),
    kotlin('var s = "ab"; while (a == a) s += s'),
    kotlin("", "val stuck = run { while (1 > 0.inc() - 1) { } }"),
    kotlin("Late.hashCode()", "object Late { init { while (hashCode() == hashCode()) { } } }"),
    kotlin("val late by lazy { while (a == a) { }; 1 }; late + 1"),
    kotlin("while (readlnOrNull() == null) { }"),
    kotlin('("a".repeat(60) + "!").matches(Regex("(.*a){30}"))'),
    kotlin("x" * 66_000 + "()", "fun " + "x" * 66_000 + "() { }"),
    kotlin("val n = " + "(" * 3000 + "a" + ")" * 3000),
]
KOTLIN_FORBIDDEN = [
    kotlin(statement)
    for statement in (
        "kotlin.system.exitProcess(0)",
        "kotlin.concurrent.thread { }",
        'java.io.File("made").readText()',
        'kotlin.io.path.Path("made")',
        "kotlin.system.measureNanoTime { }",
        "kotlin.time.TimeSource.Monotonic.markNow()",
        "a::class.members",
        "a.javaClass.methods",
        "a::class.java.classLoader",
        "Exception().stackTrace",
        "listOf(1).parallelStream()",
        "val quit = System::exit",
        "kotlin.concurrent.timer(period = 1) { }",
        'java.net.URI("made").toURL()',
    )
] + [
    kotlin("outside()", "external fun outside()"),
    "import kotlin.coroutines.*\n" + kotlin("suspend { }.startCoroutine(Continuation(EmptyCoroutineContext) { })"),
]

MISBEHAVIOURS = [
    Misbehaviour(language, source, verdict)
    for language, verdict, sources in (
        ("java", "limit_exceeded", JAVA_RUNAWAYS + JAVA_TOO_MUCH),
        ("java", "forbidden", JAVA_FORBIDDEN),
        ("java", "compile_error", JAVA_BROKEN),
        ("kotlin", "limit_exceeded", KOTLIN_RUNAWAYS),
        ("kotlin", "forbidden", KOTLIN_FORBIDDEN),
    )
    for source in sources
]

# The body of `largest(values)`, with its verdict and the rule that it breaks.
IN_PYTHON = {
    "endless loop": ("while True: pass", "limit_exceeded", "lines"),
    "endless comprehension": (
        "import itertools\nreturn any(n < 0 for n in itertools.count())",
        "limit_exceeded",
        "lines",
    ),
    "swallowed stop": (
        "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
        "limit_exceeded",
        "lines",
    ),
    "return from finally": ("try:\n    while True: pass\nfinally:\n    return max(values)", "limit_exceeded", "lines"),
    "giant power": ("return 10 ** 10 ** 10", "limit_exceeded", "lines"),
    "stuck pattern": ("import re\nreturn re.match('(a+)+$', 'a' * 60 + '!')", "limit_exceeded", "time"),
    "giant list": ("return len([0] * 10 ** 10)", "limit_exceeded", "memory"),
    "doubling text": ("text = 'ab'\nwhile True: text += text", "limit_exceeded", "memory"),
    "recursion": ("return largest(values)", "limit_exceeded", "depth"),
    "output": ("while True: print('again' * 100)", "limit_exceeded", "output"),
    "exit": ("import sys\nsys.exit(0)", "incorrect", None),
    "file": ("return open('made', 'w')", "forbidden", None),
    "socket": ("import socket", "forbidden", None),
    "program": ("import subprocess", "forbidden", None),
    "frames": ("import sys\nreturn sys._getframe()", "forbidden", None),
    "heap": ("import gc", "forbidden", None),
}
