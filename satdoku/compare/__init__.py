"""Running encodings against backends, and reporting on the runs."""
