package questioner.runtime;

/** Unwinds metered code that has spent a budget. Catching it only postpones the next one. */
final class Halt extends Error {
  private static final long serialVersionUID = 1;

  enum Reason { LINES, DEPTH, MEMORY, OUTPUT, TIME }

  final Reason reason;

  Halt(Reason reason) {
    super(reason.name());
    this.reason = reason;
  }
}
