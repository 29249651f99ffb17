"""Tests in real VS Code. As a package, they share one start of it and stop it when they are done."""
