#include "style.h"

enum { FULL_HAND = 10, HIGHEST_CHEAP_RANK = 10, LAST_DRAWS = 8 };

static Cards cheap_cards(int trump) {
    Cards ranks = CARD(HIGHEST_CHEAP_RANK - 1) - 1;
    return ranks * (1 | CARD(RANKS) | CARD(2 * RANKS) | CARD(3 * RANKS)) & ~SUIT(trump);
}

bool is_ordinary(const Position *position, Move move) {
    if (!position->table) return move.cards != 0;
    if (!position->left) return true;
    Cards taken = position->table & ~move.beaten;
    Cards spare = position->hands[position->to_move] & ~move.cards;
    if (count(spare | taken) <= FULL_HAND) {
        if (position->playing > 2 || position->left <= LAST_DRAWS) return true;
        spare &= cheap_cards(position->trump);
    }
    return !cheapest_defence(taken, spare, position->trump).cards;
}

void keep_ordinary(const Position *position, MoveList *list) {
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (is_ordinary(position, list->moves[i])) list->moves[kept++] = list->moves[i];
    list->count = kept;
}
