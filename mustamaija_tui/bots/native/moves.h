/* Listing moves: the few that are plausible, or all that differ. */
#pragma once

#include "position.h"

enum { MOST_LISTED = 64 };

typedef struct {
    Move moves[MOST_LISTED];
    int count;
} MoveList;

/* Returns true to stop the listing. */
typedef bool Visitor(void *context, Move move);

/* Adds a move unless it is there already. Returns true once the list is full. */
bool list_move(void *list, Move move);

/* Beats as many of the led cards as the hand can, with the fewest trumps and the lowest cards. */
Move cheapest_defence(Cards led, Cards hand, int trump);

static inline bool beats_all(Cards led, Cards hand, int trump) {
    return cheapest_defence(led, hand, trump).beaten == led;
}

/* The cards of `hand` whose suit, led whole, the defender could beat. */
Cards stoppable(Cards hand, Cards defender, int trump);

/* Never a pass, which drags a game out for hundreds of moves and wins no more often. */
void list_plausible(const Position *position, MoveList *list);

/* Whether a duel's two hands have grown far beyond what ordinary play reaches. */
bool is_hoarded(const Position *position);

/* Whether an ordinary player would consider the move. The cheapest defence always qualifies.
 *
 * While there are cards to draw, a hand does not grow past ten by choice. Until the last few draws,
 * trumps are not led ahead of a plain card up to the queen, and in a duel a card is beaten whenever
 * a low one of its suit will do. Once the opponent has hoarded, anything goes. */
bool is_ordinary(const Position *position, Move move);

/* Visits every move but the pass, once for all that differ only by neighbouring cards.
 * Returns whether the visitor stopped it. */
EXPORT bool visit_moves(const Position *position, Visitor *visit, void *context);
