/* Trying moves out in sampled worlds. */
#pragma once

#include "solver.h"
#include "worlds.h"

/* Over the worlds: the sum of the chances, and of their squared differences from the first move's.
 */
typedef struct {
    int64_t sum, squares;
} Tally;

/* The seat that will win an open ending because it solves it, or NONE. */
int sure_winner(Solver *solver, const Seat *seats, Position ending);

/* Every move meets the same worlds. The network plays so many `turns` of the player's own before
 * its word is taken. Unless the player takes its rivals for EQUALS, their moves say what they are.
 */
EXPORT void play_out(const Player *player, const Knowledge *knowledge, const MoveList *list,
                     int worlds, int turns, Random random, Tally *tallies);
