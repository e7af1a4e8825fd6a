"""Questions of chance, and who answers them."""
