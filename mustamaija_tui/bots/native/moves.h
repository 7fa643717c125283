/* Listing moves: the few that are plausible, or all that differ. */
#ifndef MOVES_H
#define MOVES_H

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

void list_plausible(const Position *position, MoveList *list);

/* Visits every move but the pass, once for all that differ only by neighbouring cards.
 * Returns whether the visitor stopped it. */
EXPORT bool visit_moves(const Position *position, Visitor *visit, void *context);

#endif
