/* What the network is told about a move: the mover's own view just after it, before drawing. */
#ifndef SIGHT_H
#define SIGHT_H

#include "position.h"

enum { FEATURES = 768, MOST_ACTIVE = 85, NO_MORE = FEATURES, NETWORKS = 4 };

/* All that the player to move knows. Features are made from this alone, so they cannot peek. */
typedef struct {
    Cards hand, table;
    Cards next, others; /* known to be with the next player, and with the rest */
    Cards turned, hidden;
    int hand_size, next_size, previous_size, left, playing, trump;
    bool passing, lead_limit;
} Sight;

typedef struct {
    uint16_t active[MOST_ACTIVE]; /* ends in NO_MORE */
    int count;
} Features;

Sight sight_of(const Position *position);

/* Two players or more, and with cards to draw or without, are four different games. */
static inline int network_for(const Sight *sight) {
    return 2 * (sight->playing > 2) + !sight->left;
}

void describe(const Sight *sight, Move move, Features *features);

#endif
