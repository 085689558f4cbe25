"""Missing and stray capitals."""
