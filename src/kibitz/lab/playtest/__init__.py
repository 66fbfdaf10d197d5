"""From a study to findings and their fixes."""
