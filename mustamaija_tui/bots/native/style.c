/* Ordinary play. Left to itself, a strong player of a game for two takes nearly every challenge.
 * No person plays so, and every level but the collector learns and searches within these limits. */
#include "moves.h"

enum { FULL_HAND = 10, LAST_DRAWS = 8, HOARD = 24, TEN = 10, QUEEN = 12 };

static Cards plain_up_to(int rank, int trump) {
    Cards ranks = CARD(rank - 1) - 1;
    return ranks * (1 | CARD(RANKS) | CARD(2 * RANKS) | CARD(3 * RANKS)) & ~SUIT(trump) & ~MAIJA;
}

bool is_hoarded(const Position *position) {
    return position->seats == 2 && count(position->live) - position->left >= HOARD;
}

bool is_ordinary(const Position *position, Move move) {
    if (!position->left || is_hoarded(position)) return true;
    int trump = position->trump;
    bool early = position->left > LAST_DRAWS;
    Cards taken = position->table & ~move.beaten;
    Cards spare = position->hands[position->to_move] & ~move.cards;
    if (!position->table)
        return !(early && (move.cards & SUIT(trump)) && (spare & plain_up_to(QUEEN, trump)));
    if (count(spare | taken) <= FULL_HAND) {
        if (position->playing > 2 || !early) return true;
        spare &= plain_up_to(TEN, trump);
    }
    return !cheapest_defence(taken, spare, trump).cards;
}
