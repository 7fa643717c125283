/* SplitMix64: the same numbers from a seed on every machine. */
#pragma once

#include "cards.h"

typedef uint64_t Random;

static inline uint64_t scrambled(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
    return bits ^ (bits >> 31);
}

static inline uint64_t random_bits(Random *random) {
    return scrambled(*random += 0x9E3779B97F4A7C15u);
}

static inline int random_below(Random *random, int limit) {
    return (int)(((random_bits(random) >> 32) * (uint64_t)limit) >> 32);
}

/* One of the cards, or none if there are none. */
static inline Cards random_card(Random *random, Cards cards) {
    for (int skip = random_below(random, count(cards)); skip; skip--) cards = but_lowest(cards);
    return lowest(cards);
}
