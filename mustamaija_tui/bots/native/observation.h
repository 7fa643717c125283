/* What the network is told about a move: the mover's own view just after it, before drawing. */
#ifndef OBSERVATION_H
#define OBSERVATION_H

#include "position.h"

enum { FEATURES = 770, MOST_ACTIVE = 87, NO_MORE = FEATURES, NETWORKS = 4 };

/* All that the player to move knows. Features are made from this alone, so they cannot peek. */
typedef struct {
    Cards hand, table;
    Cards next, others; /* known to be with the next player, and with the rest */
    Cards turned, hidden;
    int hand_size, next_size, previous_size, left, playing, trump;
    bool passing, lead_limit, most_led;
    bool among_equals; /* whether the others are taken to play as the mover does */
} Observation;

typedef struct {
    uint16_t active[MOST_ACTIVE]; /* ends in NO_MORE */
    int count;
} Features;

Observation observe(const Position *position, bool among_equals);

/* Two players or more, and with cards to draw or without, are four different games. */
static inline int network_for(const Observation *seen) {
    return 2 * (seen->playing > 2) + !seen->left;
}

void describe(const Observation *seen, Move move, Features *features);

#endif
