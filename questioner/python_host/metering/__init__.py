"""What instrumented code calls: it counts what a call spends, and makes it repeatable."""
