/* The rules again, on bit masks. A property test holds them to the engine's. */
#pragma once

#include "cards.h"

enum { MOST_SEATS = 6 };

/* `cards` leave the hand; in an answer they beat `beaten`. A pass and a take are empty. */
typedef struct {
    Cards cards, beaten;
} Move;

typedef struct {
    int hand_size, passing, lead_limit, most_led;
} Rules;

/* A player is out when their hand is empty. */
typedef struct {
    Cards hands[MOST_SEATS];
    Cards shown;          /* cards whose place everyone has seen */
    Cards live;           /* in a hand, on the table or still to be drawn */
    Cards table;          /* empty when it is time to lead */
    const uint8_t *stock; /* top first, ending in the turned card if that can be drawn */
    int left;             /* cards left to draw */
    int seats, playing, to_move, trump;
    Rules rules;
} Position;

static inline bool same_move(Move a, Move b) { return a.cards == b.cards && a.beaten == b.beaten; }

static inline bool is_over(const Position *position) { return position->playing == 1; }

/* Two players and nothing to draw: both know every card. */
static inline bool is_open_ending(const Position *position) {
    return position->playing == 2 && !position->left;
}

int next_seat(const Position *position, int seat);
int largest_lead(const Position *position);
EXPORT void play(Position *position, Move move);
