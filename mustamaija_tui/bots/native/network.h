/* Small networks that give a move's chance of escaping Maija. They work in whole numbers, so that
 * every machine agrees. */
#pragma once

#include "moves.h"

enum {
    FEATURES = 1424,
    MOST_ACTIVE = 86,
    FIRST_LAYER = 128,
    SECOND_LAYER = 32,
    UNIT = 512,      /* a weight of 1.0 */
    CERTAIN = 65535, /* a chance of 1.0 */
};

/* These are such different games that each has a network of its own. */
enum { DUEL, HOARDED_DUEL, OPEN_ENDING, TABLE, TABLE_ENDING, NETWORKS };

typedef struct {
    int16_t first[FEATURES][FIRST_LAYER];
    int16_t second[SECOND_LAYER][FIRST_LAYER], second_bias[SECOND_LAYER];
    int16_t last[SECOND_LAYER];
} Network;

/* What a player takes all the others to be. Equals are ordinary players as good as itself. */
typedef enum { ANYBODY, EQUALS, THUMBS } Rivals;

/* One who plays by the networks. */
typedef struct {
    const Network *networks; /* all NETWORKS of them */
    int ordinary;            /* keeps to `is_ordinary` */
    Rivals rivals;
} Player;

/* All that the player to move knows. Features are made from this alone, so they cannot peek. */
typedef struct {
    Cards hand, table;
    Cards secret;                 /* the cards of `hand` that nobody else has seen */
    Cards next, previous, others; /* known to be with those players; a duel has only the first */
    Cards turned, hidden;
    int next_size, second_next_size, previous_size, left, beaten, playing, trump, network;
    Rules rules;
    int style; /* 0 for the collector, and otherwise by the `Rivals` */
} Observation;

/* The inputs that are on, ending in the number FEATURES. */
typedef struct {
    uint16_t active[MOST_ACTIVE];
} Features;

Observation observe(const Player *player, const Position *position);

/* The mover's own view just after the move, before drawing. */
void describe(const Observation *seen, Move move, Features *features);

/* The plausible moves of this player's style, or with `every` as many as fit of all that differ. */
EXPORT void list_choices(const Player *player, const Position *position, bool every,
                         MoveList *list);

/* The mover's chance of escaping Maija after this move. */
EXPORT int judge_move(const Player *player, const Position *position, Move move);

/* The log of the odds of escaping Maija after each move, in UNITs. */
void judge_moves(const Player *player, const Position *position, const MoveList *list, int *odds);

/* Moves the list's best `wanted` moves to its front, in order. Returns the chance after the best.
 */
int rank_moves(const Player *player, const Position *position, MoveList *list, int wanted);

Move favourite_move(const Player *player, const Position *position);
