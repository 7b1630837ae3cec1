"""The reception desk of a clinic."""
