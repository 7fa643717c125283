/* A model of players who go by rules of thumb, as most people do. The network trains against it,
 * and playouts use it for most opponents. */
#ifndef RULES_OF_THUMB_H
#define RULES_OF_THUMB_H

#include "moves.h"
#include "random.h"

/* A card's worth is its rank, and 13 more for a trump. */
typedef struct {
    int keeps_from; /* the worth of the cheapest card that is not led while there is a draw */
    int spends;     /* the most that a beaten pair may be worth */
    int wary_from;  /* with no more cards to draw than this, wins the lead at any price */
    bool aimless;   /* leads any suit */
    bool hoards;    /* takes everything until it is wary, and then leads what nothing stops */
} RulesOfThumb;

RulesOfThumb random_rules_of_thumb(Random *random);
RulesOfThumb random_hoarder(Random *random);
Move move_by_thumb(const Position *position, RulesOfThumb thumb, Random *random);

#endif
