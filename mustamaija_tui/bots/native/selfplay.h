/* Games of the network against itself, as examples to learn from. */
#ifndef SELFPLAY_H
#define SELFPLAY_H

#include "network.h"
#include "random.h"

typedef struct {
    uint16_t network, chance, count, active[MOST_ACTIVE];
} Example;

/* Plays games under random house rules until there are `wanted` examples. */
void self_play(const Network *networks, int seats, Random random, Example *examples, int wanted);

#endif
