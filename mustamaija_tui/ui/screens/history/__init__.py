"""The History's screen: the guest book, and the lists of games behind it."""
