"""One person's place at a table. A front end draws its `Scene`, and turns input into `Action`s."""
