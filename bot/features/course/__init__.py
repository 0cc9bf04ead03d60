"""The course: /learn teaches it, and /me shows how far one has come."""
