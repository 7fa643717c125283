/* Looking ahead: solver.c where every card is known, and playout.c elsewhere. */
#pragma once

#include "worlds.h"

/* Exact play of an open ending.
 *
 * A win is forced only if it stands when the other side may pass at will, and passing never
 * forces one, since the pass can be passed back. So the hero never passes, and no line repeats. */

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
