/* Exact play of an open ending.
 *
 * A win is forced only if it stands when the other side may pass at will, and passing never
 * forces one, since the pass can be passed back. So the hero never passes, and no line repeats. */
#ifndef SOLVER_H
#define SOLVER_H

#include "network.h"

typedef enum { UNSOLVED = -1, NOT_WON, WON } Verdict;

typedef struct {
    const Player *player;
    uint64_t *memory;
    uint64_t slots;
    int64_t work_left;
    int hero, depth;
} Solver;

/* Returns false if there is no memory for it. */
bool open_solver(Solver *solver, const Player *player, int64_t work);
void close_solver(Solver *solver);

/* Whether `hero` wins by force, found within `work`. If so, and the hero is to move, `move` wins.
 */
Verdict solve(Solver *solver, const Position *position, int hero, int64_t work, Move *move);

#endif
