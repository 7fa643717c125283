/* Games of the network against itself and others, as examples to learn from. */
#ifndef SELFPLAY_H
#define SELFPLAY_H

#include "network.h"
#include "random.h"

typedef struct {
    uint16_t network, chance, count, active[MOST_ACTIVE];
} Example;

/* Plays under random house rules until there are `wanted` examples. So that the learner is not
 * tuned to itself alone, some seats go to its `elder` and some to rules of thumb. */
void self_play(const Network *learner, const Network *elder, int seats, Random random,
               Example *examples, int wanted);

#endif
