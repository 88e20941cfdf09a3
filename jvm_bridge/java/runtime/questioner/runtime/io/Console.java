package questioner.runtime.io;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import questioner.runtime.meter.Halt;
import questioner.runtime.meter.Meter;

/** The standard streams of whichever program is running. They outlive a call, since a program may keep hold of them. */
public final class Console {
  /** An abandoned thread keeps its own. */
  private static final ThreadLocal<Console> OWN = ThreadLocal.withInitial(Console::new);

  private final Capture out = new Capture();
  private final Capture err = new Capture();
  private PrintStream outPrinter = printer(out);
  private PrintStream errPrinter = printer(err);
  private int room;
  /** In bytes, for each line of input that has been read. */
  private final List<Integer> printedBeforeLines = new ArrayList<>();
  private final Runnable noteNewLine = () -> printedBeforeLines.add(out.bytes.size());

  public static Console current() {
    return OWN.get();
  }

  public void open(String typed, int outputBytes) {
    printedBeforeLines.clear();
    Keyboard.INSTANCE.type(typed, noteNewLine);
    allow(outputBytes);
    if (System.out != outPrinter || System.err != errPrinter || System.in != Keyboard.INSTANCE) {
      System.setOut(outPrinter);
      System.setErr(errPrinter);
      System.setIn(Keyboard.INSTANCE);
    }
  }

  /** From here on. It leaves alone any streams that tests have put in place of these. */
  public void allow(int outputBytes) {
    out.bytes.reset();
    err.bytes.reset();
    room = outputBytes;
  }

  /** A halt in the middle of printing leaves text in a PrintStream's private buffers. */
  public void discardUnfinishedOutput() {
    outPrinter = printer(out);
    errPrinter = printer(err);
  }

  public String stdout() {
    return out.text();
  }

  /** What was printed before each line of input was read. */
  public List<String> turns() {
    if (printedBeforeLines.isEmpty()) {
      return List.of();
    }
    List<String> turns = new ArrayList<>();
    byte[] printed = out.bytes.toByteArray();
    int start = 0;
    for (int end : printedBeforeLines) {
      turns.add(new String(printed, start, end - start, StandardCharsets.UTF_8));
      start = end;
    }
    return turns;
  }

  public String stderr() {
    return err.text();
  }

  private static PrintStream printer(OutputStream target) {
    return new PrintStream(target, false, StandardCharsets.UTF_8) {
      @Override
      public void close() {}
    };
  }

  private final class Capture extends OutputStream {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    @Override
    public void write(int b) {
      spend(1);
      bytes.write(b);
    }

    @Override
    public void write(byte[] b, int offset, int length) {
      spend(length);
      bytes.write(b, offset, length);
    }

    private void spend(int length) {
      if (length > room) {
        throw Meter.current().stop(Halt.Reason.OUTPUT);
      }
      room -= length;
    }

    String text() {
      return bytes.size() == 0 ? "" : bytes.toString(StandardCharsets.UTF_8);
    }
  }
}
