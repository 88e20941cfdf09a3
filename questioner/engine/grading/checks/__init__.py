"""The stages of a grade that follow compiling. Each passes a submission, rejects it, or adds findings."""
