/* A small network that gives a move's chance of escaping Maija. It works in whole numbers, so
 * that every machine agrees. */
#ifndef NETWORK_H
#define NETWORK_H

#include "moves.h"
#include "observation.h"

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

/* One who plays by the networks. */
typedef struct {
    const Network *networks; /* all NETWORKS of them */
    int ordinary, among_equals;
} Player;

/* The plausible moves of this player's style, or with `every` as many as fit of all that differ. */
EXPORT void list_choices(const Player *player, const Position *position, bool every,
                         MoveList *list);

/* The mover's chance of escaping Maija after this move. */
EXPORT int judge_move(const Player *player, const Position *position, Move move);

/* Moves the list's best `wanted` moves to its front, in order. Returns the chance after the best.
 */
int rank_moves(const Player *player, const Position *position, MoveList *list, int wanted);

Move favourite_move(const Player *player, const Position *position);

#endif
