/* Sets of cards as bit masks. Bit n is the engine's card n: by suit, then rank. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Marks the functions that Python calls. library.py repeats their types. */
#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

typedef uint64_t Cards;

enum { RANKS = 13, SUITS = 4, DECK_SIZE = 52, SPADES = 3, NONE = -1 };

#define CARD(number) ((Cards)1 << (number))
#define MAIJA CARD(SPADES *RANKS + 10)
#define DECK (CARD(DECK_SIZE) - 1)
#define SUIT(suit) ((CARD(RANKS) - 1) << (RANKS * (suit)))

static inline int at_most(int value, int most) { return value < most ? value : most; }

/* By hand, since a portable build may not assume the instruction. */
static inline int count(Cards cards) {
    cards -= (cards >> 1) & 0x5555555555555555u;
    cards = (cards & 0x3333333333333333u) + ((cards >> 2) & 0x3333333333333333u);
    return (int)((((cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u) >> 56);
}

static inline Cards lowest(Cards cards) { return cards & (~cards + 1); }

static inline Cards but_lowest(Cards cards) { return cards & (cards - 1); }

/* Every card numbered higher than this one. */
static inline Cards above(Cards card) { return ~(card | (card - 1)); }

/* The number of the lowest card of a set that is not empty. */
static inline int number_of(Cards cards) { return __builtin_ctzll(cards); }

static inline int suit_of(Cards cards) { return number_of(cards) / RANKS; }

static inline int count_suits(Cards cards) {
    return !!(cards & SUIT(0)) + !!(cards & SUIT(1)) + !!(cards & SUIT(2)) + !!(cards & SUIT(3));
}
