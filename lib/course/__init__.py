"""The course as files: copying it for a student, and rebuilding it for a maintainer."""
