/* Games of the network against itself and others, as examples to learn from. */
#ifndef SELFPLAY_H
#define SELFPLAY_H

#include "network.h"
#include "random.h"

typedef struct {
    uint16_t network, chance, count, active[MOST_ACTIVE];
} Example;

/* So that the learner is not tuned to itself alone, seats also go to these, and to rules of thumb.
 */
typedef struct {
    Player learner, elder, collector;
} Company;

/* Plays under random house rules until there are `wanted` examples. */
EXPORT void self_play(const Company *company, int seats, Random random, Example *examples,
                      int wanted);

#endif
