"""A model for each thing that is not a table: the menu, forms, the tour, the History and so on."""
