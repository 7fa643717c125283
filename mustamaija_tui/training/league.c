/* A player is only as sound as its opponents were varied. The ordinary player meets itself, rules
 * of thumb, recipes for collecting, and the collector, which is all the while learning to beat it.
 */
#include "league.h"

#include "../bots/native/search.h"

enum {
    EXPLORE_ONE_IN = 24,
    HINDSIGHT_PERCENT = 50, /* the lambda of TD(lambda) */
    SOLVER_SLOTS = 512,
};

typedef enum { ORDINARY, COLLECTOR, THUMB, RECIPE, MIXED } Kind;

static const struct {
    int percent, fewest_seats, most_seats;
    Kind first, others;
} FIXTURES[] = {
    {12, 2, 2, ORDINARY, ORDINARY},  {6, 2, 2, ORDINARY, THUMB},     {13, 2, 2, ORDINARY, RECIPE},
    {7, 2, 2, ORDINARY, COLLECTOR},  {3, 2, 2, COLLECTOR, MIXED},    {1, 2, 2, COLLECTOR, RECIPE},
    {4, 2, 2, COLLECTOR, COLLECTOR}, {18, 3, 4, ORDINARY, ORDINARY}, {8, 4, 6, ORDINARY, ORDINARY},
    {11, 3, 5, ORDINARY, THUMB},     {15, 3, 5, ORDINARY, MIXED},    {2, 3, 6, COLLECTOR, MIXED},
};

typedef struct {
    int seat, chance;
    bool explored;
} Decision;

static Position new_game(int seats, uint8_t *stock, Random *random) {
    Knowledge nothing = {.seen = {.seats = seats, .trump = NONE}, .hidden = DECK};
    Rules *rules = &nothing.seen.rules;
    rules->hand_size = random_below(random, 8) ? 5 : 6;
    rules->passing = random_below(random, 2);
    rules->lead_limit = !random_below(random, 8);
    rules->most_led = random_below(random, 7) ? RANKS : 5;
    nothing.draw_turned = random_below(random, 2);
    nothing.stock_size = DECK_SIZE - 1 - seats * rules->hand_size;
    nothing.seen.to_move = random_below(random, seats);
    for (int seat = 0; seat < seats; seat++) nothing.sizes[seat] = rules->hand_size;
    return deal_world(&nothing, stock, random);
}

/* Returns the number of seats. */
static int seat_players(const Network *networks, Seat *seats, Random *random) {
    int row = 0;
    for (int lot = random_below(random, 100); (lot -= FIXTURES[row].percent) >= 0;) row++;
    int fewest = FIXTURES[row].fewest_seats;
    int total = fewest + random_below(random, FIXTURES[row].most_seats - fewest + 1);
    Kind others = FIXTURES[row].others;
    Rivals rivals = others == ORDINARY ? EQUALS : others == THUMB ? THUMBS : ANYBODY;
    for (int i = 0; i < total; i++) {
        Kind kind = i ? others : FIXTURES[row].first;
        if (kind == MIXED) kind = random_below(random, 2) ? THUMB : ORDINARY;
        bool told = random_below(random, 5) < 3; /* A real player does not always know. */
        seats[i] = (Seat){
            .player = {kind <= COLLECTOR ? networks : 0, kind == ORDINARY, told ? rivals : ANYBODY},
            .thumb = kind == RECIPE ? random_hoarder(random) : random_rules_of_thumb(random),
            .solves = kind <= COLLECTOR || !random_below(random, 3),
        };
    }
    return total;
}

static Decision decide(const Player *player, Position *position, Random *random, Example *example) {
    MoveList list;
    list_choices(player, position, false, &list);
    int chance = rank_moves(player, position, &list, 1);
    Move favourite = list.moves[0], move = favourite;
    if (!random_below(random, EXPLORE_ONE_IN)) {
        /* The search and the coach ask about other moves too, so the network must meet some. */
        if (random_below(random, 2)) list_choices(&(Player){0}, position, true, &list);
        move = list.moves[random_below(random, list.count)];
    }
    Observation seen = observe(player, position);
    describe(&seen, move, &example->features);
    example->network = (uint16_t)seen.network;

    Decision decision = {position->to_move, chance, !same_move(move, favourite)};
    play(position, move);
    return decision;
}

int play_league_game(const Network *networks, Random *random, Example *examples) {
    uint8_t stock[DECK_SIZE];
    Decision decisions[LONGEST_GAME];
    Seat seats[MOST_SEATS];
    Position position = new_game(seat_players(networks, seats, random), stock, random);
    int moves = 0, ending_began = NONE, winner = NONE, loser = NONE;
    for (int turn = 0; turn < LONGEST_GAME && !is_over(&position); turn++) {
        int mover = position.to_move;
        if (ending_began == NONE && is_open_ending(&position)) {
            ending_began = moves;
            uint64_t memory[SOLVER_SLOTS] = {0};
            winner =
                sure_winner(&(Solver){&seats[0].player, memory, SOLVER_SLOTS}, seats, position);
            loser = winner == mover ? next_seat(&position, mover) : mover;
        }
        if (seats[mover].player.networks) {
            decisions[moves] = decide(&seats[mover].player, &position, random, &examples[moves]);
            moves++;
        } else {
            play(&position, move_by_thumb(&position, seats[mover].thumb, random));
        }
    }

    /* Backwards from the result, which those still playing share if the game was cut off. The
     * moves before a solved ending are judged by its verdict, however it was then played. */
    int outlook[MOST_SEATS];
    for (int seat = 0; seat < position.seats; seat++)
        outlook[seat] = CERTAIN - (position.hands[seat] ? CERTAIN / position.playing : 0);
    for (int move = moves - 1; move >= 0; move--) {
        if (move == ending_began - 1 && winner != NONE) {
            outlook[winner] = CERTAIN;
            outlook[loser] = 0;
        }
        Decision decision = decisions[move];
        int *ahead = &outlook[decision.seat], share = decision.explored ? 0 : HINDSIGHT_PERCENT;
        examples[move].chance = (uint16_t)*ahead;
        *ahead = (share * *ahead + (100 - share) * decision.chance) / 100;
    }
    return moves;
}
