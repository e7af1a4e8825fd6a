"""`python -m tenfoot` is the `tenfoot` command."""

from tenfoot.cli import main

if __name__ == "__main__":
    main(prog_name="tenfoot")
