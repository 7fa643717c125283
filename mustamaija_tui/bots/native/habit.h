/* A model of players who go by rules of thumb, as most people do. The network trains against it,
 * and playouts use it for opponents who have played that way. */
#ifndef HABIT_H
#define HABIT_H

#include "moves.h"
#include "random.h"

/* A card's worth is its rank, and 13 more for a trump. */
typedef struct {
    int keeps_from; /* the worth of the cheapest card that is not led while there is a draw */
    int spends;     /* the most that a beaten pair may be worth */
    bool aimless;   /* leads any suit */
    bool unwary;    /* does not fight for the lead until the last card is drawn */
} Habit;

Habit random_habit(Random *random);
Move habitual_move(const Position *position, Habit habit, Random *random);

#endif
