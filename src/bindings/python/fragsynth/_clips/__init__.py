"""The calls on clips, and what feeds them."""
