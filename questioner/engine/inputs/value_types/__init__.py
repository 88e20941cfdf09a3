"""One ValueType for each kind of value. `registry` lists them."""
