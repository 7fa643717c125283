/* Trying moves out in sampled worlds. */
#ifndef PLAYOUT_H
#define PLAYOUT_H

#include "network.h"
#include "worlds.h"

typedef struct {
    int worlds;
    int turns; /* of the player's own that the network plays before its word is taken;
                  with none, everybody plays to the end by rules of thumb */
} Plan;

/* Over the worlds: the sum of the chances, and of their squared differences from the first move's.
 */
typedef struct {
    int64_t sum, squares;
} Tally;

/* Every move meets the same worlds. Returns false if there is no memory for it. */
bool play_out(const Player *player, const Knowledge *knowledge, const MoveList *list, Plan plan,
              Random random, Tally *tallies);

#endif
