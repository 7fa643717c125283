/* Guessing at what is hidden: where the cards lie, and how each opponent plays. */
#pragma once

#include "network.h"
#include "rules_of_thumb.h"

enum { MOVES_READ = 12 }; /* about so many of each opponent's latest */

/* All that the player to move knows. */
typedef struct {
    Position seen; /* only the cards whose place is known; trump is NONE while it is hidden */
    Cards hidden, turned;
    int draw_turned, stock_size, sizes[MOST_SEATS];
    const Move *history; /* every move since the deal */
    int moves, first_leader;
} Knowledge;

/* Deals the hidden cards evenly. The position refers to `stock`, which has room for a deck. */
EXPORT Position deal_world(const Knowledge *knowledge, uint8_t *stock, Random *random);

/* A move that an opponent made, and its likelihood with the hand guessed for that moment. */
typedef struct {
    Position before;
    Move move;
    double by_network;
} Evidence;

typedef struct {
    RulesOfThumb thumb; /* how it plays, unless it is an equal */
    Random luck;        /* settles what `thumb` leaves open */
    double is_equal;    /* the chance that it plays as the networks do */
} Opponent;

/* One way in which the game may have come to where it is. */
typedef struct {
    Position now;
    Opponent opponents[MOST_SEATS];
    Evidence moves[MOVES_READ * MOST_SEATS];
    int count;
    double likelihood;
} Story;

typedef struct {
    const Knowledge *knowledge;
    Player equal;
    uint8_t deck[DECK_SIZE]; /* before the deal, with the turned card last */
    Cards turned, movable;   /* the latter are hidden, or were until one of the moves read */
    Story story;
    Random random;
} Reader;

/* How one seat plays. */
typedef struct {
    Player player; /* with no networks, it goes by `thumb` */
    RulesOfThumb thumb;
    bool solves; /* never lets a won ending go */
} Seat;

/* A deal of the hidden cards, and a guess at how each seat plays. */
typedef struct {
    Position start;
    Rivals rivals;
    Seat seats[MOST_SEATS];
} World;

EXPORT void start_reading(Reader *reader, const Player *player, const Knowledge *knowledge,
                          Random random);

/* Worlds come about as often as they would have led to the opponents' moves. */
EXPORT World next_world(Reader *reader, uint8_t *stock);

/* What the opponents' moves show them to be, if they show it clearly. */
EXPORT Rivals read_rivals(const Player *player, const Knowledge *knowledge, Random random);

/* A good player's move, which is not always the network's favourite. */
Move likely_move(const Player *equal, const Position *position, Random *random);
