"""The features: one module each, turning a question into replies."""
