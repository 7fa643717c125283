/* Dealing the hidden cards in a way that fits all that one seat has seen. */
#ifndef WORLDS_H
#define WORLDS_H

#include "position.h"
#include "random.h"

typedef struct {
    Position seen; /* only the cards whose place is known; trump is NONE while it is hidden */
    Cards hidden, turned;
    int draw_turned, stock_size;
    int sizes[MOST_SEATS], kept[MOST_SEATS];
    uint8_t odds[MOST_SEATS][DECK_SIZE];
} Knowledge;

/* The position refers to `stock`, which has room for a deck. */
EXPORT Position deal_world(const Knowledge *knowledge, uint8_t *stock, Random *random);

#endif
