"""The prep page's work: the files that it has open, and how they will play."""
