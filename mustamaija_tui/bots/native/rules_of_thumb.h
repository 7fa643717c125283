/* Models of players who go by rules of thumb, as most people do, or by a recipe for collecting.
 * One is a level. The networks train against them all, and playouts use them for those alike. */
#pragma once

#include "moves.h"
#include "random.h"

/* A card's worth is its rank, and 13 more for a trump. */
typedef struct {
    int keeps_from;  /* the worth of the cheapest card that is not led while there is a draw */
    int spends;      /* the most that a beaten pair may be worth */
    int hoards_from; /* with fewer cards to draw than this, takes everything until it is wary */
    int wary_from;   /* with no more cards to draw than this, wins the lead at any price */
    int whim;        /* a random worth below this is added to each suit that it might lead */
    bool passes;     /* while it hoards, where the rules allow */
    bool counts;     /* after hoarding, leads what nothing stops, and not just its longest suit */
} RulesOfThumb;

RulesOfThumb random_rules_of_thumb(Random *random);
RulesOfThumb random_hoarder(Random *random);
Move move_by_thumb(const Position *position, RulesOfThumb thumb, Random *random);

/* The move of the level `casual`. While trump is hidden, it must be given as SUITS. */
EXPORT Move casual_move(const Position *position);
