"""One mend in each file, to paste. A file imports only the framework and the standard library."""
