/* Exact play of an open ending.
 *
 * A win is forced only if it stands when the other side may pass at will, and passing never
 * forces one, since the pass can be passed back. So the hero never passes, and no line repeats. */
#pragma once

#include "network.h"

typedef enum { UNSOLVED = -1, NOT_WON, WON } Verdict;

enum { ANY_NUMBER = 31 }; /* of moves; the most that fits in a position's key */

/* The caller fills in the first four. What is in the memory stays true under the same rules. */
typedef struct {
    const Player *player;
    uint64_t *memory; /* zeroed at first */
    uint64_t slots;   /* a power of two */
    int64_t work_left;
    int hero, depth;
} Solver;

/* Whether `hero` wins by force in at most so many moves of their own. If so, and the hero is to
 * move, `move` wins. */
EXPORT Verdict solve(Solver *solver, const Position *position, int hero, int moves, Move *move);
