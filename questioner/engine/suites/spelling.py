"""How a test is written in each language, for JUnit 5, kotlin.test and pytest."""

from typing import NamedTuple

from questioner.model.languages import LanguageName


class Spelling(NamedTuple):
    """Each is a format string."""

    imports: str
    suite: str
    test: str
    indent: str
    ending: str
    equal: str
    close: str
    equal_arrays: str
    holds: str
    throws: str
    printed: str
    """An expression for what `call` prints, given the `typed` text."""
    printing: str
    """The helper that it needs."""


SPELLINGS: dict[LanguageName, Spelling] = {
    "java": Spelling(
        imports=(
            "import static org.junit.jupiter.api.Assertions.*;\n\n"
            "import java.util.*;\nimport org.junit.jupiter.api.Test;"
        ),
        suite="class PublicTest {{\n{tests}\n}}",
        test="@Test\nvoid {name}() throws Exception {{\n{body}\n}}",
        indent="  ",
        ending=";",
        equal="assertEquals({expected}, {actual})",
        close="assertEquals({expected}, {actual}, {tolerance})",
        equal_arrays="assertArrayEquals({expected}, {actual})",
        holds="assertTrue({actual}.contains({expected}), {actual})",
        throws="assertThrows({type}.class, () -> {call})",
        printed="printed({typed}, () -> {call})",
        printing="""\
private static String printed(String typed, org.junit.jupiter.api.function.Executable call) {
  var keyboard = System.in;
  var screen = System.out;
  var output = new java.io.ByteArrayOutputStream();
  System.setIn(new java.io.ByteArrayInputStream(typed.getBytes()) {
    @Override
    public int read(byte[] into, int at, int length) {
      return super.read(into, at, Math.min(length, 1)); // So that a second Scanner finds the rest.
    }

    @Override
    public int available() {
      return 0;
    }
  });
  System.setOut(new java.io.PrintStream(output));
  try {
    assertDoesNotThrow(call);
  } finally {
    System.setIn(keyboard);
    System.setOut(screen);
  }
  return output.toString().replaceAll("[ \\r]+\\n", "\\n").stripTrailing();
}""",
    ),
    "kotlin": Spelling(
        imports="import java.util.*\nimport kotlin.test.*",
        suite="class PublicTest {{\n{tests}\n}}",
        test="@Test\nfun {name}() {{\n{body}\n}}",
        indent="  ",
        ending="",
        equal="assertEquals({expected}, {actual})",
        close="assertEquals({expected}, {actual}, {tolerance})",
        equal_arrays="assertTrue(Objects.deepEquals({expected}, {actual}))",
        holds="assertContains({actual}, {expected})",
        throws="assertFailsWith<{type}> {{ {call} }}",
        printed="printed({typed}) {{ {call} }}",
        printing="""\
private fun printed(typed: String, call: () -> Unit): String {
  val (keyboard, screen) = System.`in` to System.out
  val output = java.io.ByteArrayOutputStream()
  System.setIn(typed.byteInputStream())
  System.setOut(java.io.PrintStream(output))
  try {
    call()
  } finally {
    System.setIn(keyboard)
    System.setOut(screen)
  }
  return output.toString().replace(Regex("[ \\r]+\\n"), "\\n").trimEnd()
}""",
    ),
    "python": Spelling(
        imports="import pytest",
        suite="{tests}",
        test="def test_{name}():\n{body}",
        indent="    ",
        ending="",
        equal="assert {actual} == {expected}",
        close="assert {actual} == pytest.approx({expected})",
        equal_arrays="assert {actual} == {expected}",
        holds="assert {expected} in {actual}",
        throws="with pytest.raises({type}):\n    {call}",
        printed="printed({typed}, lambda: {call})",
        printing="""\
def printed(typed, call):
    import io
    from unittest.mock import patch

    with patch("sys.stdin", io.StringIO(typed)), patch("sys.stdout", io.StringIO()) as output:
        call()
    return "\\n".join(line.rstrip() for line in output.getvalue().rstrip().split("\\n"))""",
    ),
}
