"""The language server: a thin rim between the protocol and `likewise.editing`."""
