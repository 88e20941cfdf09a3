"""Makes live objects from a plan's values, and takes snapshots of them as plain values."""
