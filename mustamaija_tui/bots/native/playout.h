/* Trying moves out in sampled worlds. */
#ifndef PLAYOUT_H
#define PLAYOUT_H

#include "network.h"
#include "worlds.h"

/* Over the worlds: the sum of the chances, and of their squared differences from the first move's.
 */
typedef struct {
    int64_t sum, squares;
} Tally;

/* Every move meets the same worlds. The network plays so many `turns` of the player's own before
 * its word is taken; with none, everybody plays to the end by rules of thumb. */
EXPORT void play_out(const Player *player, const Knowledge *knowledge, const MoveList *list,
                     int worlds, int turns, Random random, Tally *tallies);

#endif
