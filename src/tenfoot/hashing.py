"""The hash behind keyed dice and the names of pictures and files."""

# It is the very function that hashlib hands out, but hashlib first loads OpenSSL: 3 ms of every command.
try:
    from _blake2 import blake2b
except ImportError:
    from hashlib import blake2b

__all__ = ["blake2b"]
