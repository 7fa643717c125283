/* What an ordinary player would consider. style.py says why, and a test holds the two together. */
#ifndef STYLE_H
#define STYLE_H

#include "moves.h"

bool is_ordinary(const Position *position, Move move);

/* Drops the other moves. The cheapest defence is always ordinary, so one remains. */
void keep_ordinary(const Position *position, MoveList *list);

#endif
