"""The card table as one widget. Screens contain a `Board` and show it a `Position`."""
