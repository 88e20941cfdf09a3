package questioner.runtime;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The standard streams of whichever program is running. They outlive a call, since a program may keep hold of them. */
final class Console {
  // Only one, because java.lang.IO keeps for ever the stream that it first reads from.
  private static final Keyboard IN = new Keyboard();

  private final Capture out = new Capture();
  private final Capture err = new Capture();
  private PrintStream outPrinter = printer(out);
  private PrintStream errPrinter = printer(err);
  private int room;

  void open(String typed, int outputBytes) {
    IN.type(typed);
    out.bytes.reset();
    err.bytes.reset();
    room = outputBytes;
    if (System.out != outPrinter) {
      System.setOut(outPrinter);
      System.setErr(errPrinter);
      System.setIn(IN);
    }
  }

  /** A halt in the middle of printing leaves text in a PrintStream's private buffers. */
  void discardUnfinishedOutput() {
    outPrinter = printer(out);
    errPrinter = printer(err);
  }

  String stdout() {
    return out.text();
  }

  String stderr() {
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

  /** Yields at most one line a read, as a terminal does, so no Scanner swallows another's input. */
  private static final class Keyboard extends InputStream {
    private byte[] bytes;
    private int position;

    void type(String text) {
      bytes = text.getBytes(StandardCharsets.UTF_8);
      position = 0;
    }

    @Override
    public int read() {
      return position < bytes.length ? bytes[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      Objects.checkFromIndexSize(offset, length, buffer.length);
      if (length > 0 && position == bytes.length) {
        return -1;
      }
      int count = 0;
      while (count < length && position < bytes.length) {
        byte next = bytes[position++];
        buffer[offset + count++] = next;
        if (next == '\n') {
          break;
        }
      }
      return count;
    }
  }
}
