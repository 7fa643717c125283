"""The statistics screen and its tabs."""
