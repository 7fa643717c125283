"""Widgets draw what they are told and name the action that a click runs. They know no rule."""
