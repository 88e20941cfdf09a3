"""The wrong programs that a plan must expose, and what to make of those that it does not."""
