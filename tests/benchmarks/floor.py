"""The floor that the app is measured against: Textual with one widget, which counts keys."""

from textual.app import App
from textual.widgets import Static


class Floor(App):
    keys = 0

    def compose(self):
        yield Static("floor is ready")

    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(f"key {self.keys}")


if __name__ == "__main__":
    Floor().run()
