"""Finds a JDK, hosts JVMs in killable workers, and compiles, vets and runs code in them."""
