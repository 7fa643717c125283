"""People for the tests."""

from datetime import date

from mustamaija_tui.app.launch import prepare
from mustamaija_tui.storage.people import change_person, roster
from mustamaija_tui.storage.person_file import people_folder
from mustamaija_tui.storage.settings import load_settings
from mustamaija_tui.storage.settings_writer import changed


class Launched:
    """The settings of a program that has just been launched, as a front end holds them."""

    def __init__(self):
        self.settings, self.notices = prepare(load_settings()[0])

    def change_settings(self, **changes):
        self.settings = changed(self.settings, self.notices.append, **changes)


def called(name=""):
    """The person who has this name now, stored or not. With no name, that is "Player"."""
    return roster().called(name)


def add(name):
    return change_person(called(name))


def answer(page, *answers):
    """Give the page of people these answers: each is a name, or how an option's label begins."""
    for given in answers:
        step = page.step
        if step.take_name:
            step.take_name(given)
        else:
            next(each for each in step.options if each.label.startswith(given)).effect()


def move_todays_progress_to(day):
    for path in people_folder().glob("*.json"):
        path.write_text(path.read_text().replace(str(date.today()), str(day)))
        path.rename(path.with_stem(f"{path.stem}-{day}"))
