from mustamaija_tui.bots.knowledge import deal_world
from mustamaija_tui.bots.masks import mask_of
from mustamaija_tui.bots.reading import knowledge_with_hands_read
from mustamaija_tui.engine.notation import parse_card
from tests.bots.games import late_position, movers_view
from tests.positions import position


def test_sampled_hands_are_nearer_the_truth_than_chance():
    found = by_chance = 0
    for seed in range(40):
        game = late_position(seed)
        view = movers_view(game)
        knowledge, other = knowledge_with_hands_read(view), 1 - view.seat
        secret = mask_of(game.state.hands[other]) & knowledge.hidden
        for world in range(10):
            found += (deal_world(knowledge, world).hands[other] & secret).bit_count()
            by_chance += secret.bit_count() ** 2 / knowledge.hidden.bit_count()
    assert found > 1.1 * by_chance


def test_a_lead_speaks_against_lower_cards_of_its_suit():
    game = position("9C 2D 3D 4D 5D / QS", "lead 9C", stock="6D 3C 10C 7H")
    view = movers_view(game)
    odds = knowledge_with_hands_read(view).odds[0]
    assert 0 < odds[parse_card("3C")] < odds[parse_card("10C")] < odds[parse_card("7H")]
