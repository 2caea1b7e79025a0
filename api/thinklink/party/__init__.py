"""Party rounds."""
