"""The DM's play screen: its words, costs, cards and buttons. The browser only draws them."""
