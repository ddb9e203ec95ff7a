"""Made from the C headers by `./dev bindings`. Change those, not this."""
