/* A small network that gives a move's chance of escaping Maija. It works in whole numbers, so
 * that every machine agrees. */
#ifndef NETWORK_H
#define NETWORK_H

#include "moves.h"
#include "sight.h"

enum {
    FIRST_LAYER = 64,
    SECOND_LAYER = 16,
    UNIT = 512,      /* a weight of 1.0 */
    CERTAIN = 65535, /* a chance of 1.0 */
};

typedef struct {
    int16_t first[FEATURES][FIRST_LAYER];
    int16_t second[SECOND_LAYER][FIRST_LAYER], second_bias[SECOND_LAYER];
    int16_t last[SECOND_LAYER];
} Network;

/* Moves the list's best `wanted` moves to its front, in order. Returns the chance after the best.
 * `networks` are all NETWORKS of them. */
int rank_moves(const Network *networks, const Position *position, MoveList *list, int wanted);

Move favourite_move(const Network *networks, const Position *position);

#endif
