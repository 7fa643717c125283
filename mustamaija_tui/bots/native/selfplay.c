#include "selfplay.h"

#include <string.h>

#include "rules_of_thumb.h"
#include "worlds.h"

enum {
    LONGEST_GAME = 300,
    EXPLORE_ONE_IN = 24,
    HOARDER_PERCENT = 30,
    HINDSIGHT_PERCENT = 80, /* the lambda of TD(lambda) */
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
    rules->most_led = random_below(random, 8) ? RANKS : 5;
    nothing.draw_turned = random_below(random, 2);
    nothing.stock_size = DECK_SIZE - 1 - seats * rules->hand_size;
    for (int seat = 0; seat < seats; seat++) nothing.sizes[seat] = rules->hand_size;
    return deal_world(&nothing, stock, random);
}

static Decision decide(const Player *player, Position *position, Random *random, Example *example) {
    MoveList list;
    list_choices(player, position, false, &list);
    int chance = rank_moves(player, position, &list, 1);
    Move favourite = list.moves[0], move = favourite;
    if (!random_below(random, EXPLORE_ONE_IN)) {
        /* The search and the coach ask about other moves too, so the network must meet some. */
        if (random_below(random, 2)) {
            list_plausible(position, &list);
            visit_moves(position, list_move, &list);
        }
        move = list.moves[random_below(random, list.count)];
    }
    Observation seen = observe(position, player->among_equals);
    Features features;
    describe(&seen, move, &features);
    example->network = (uint16_t)network_for(&seen);
    example->count = (uint16_t)features.count;
    memcpy(example->active, features.active, features.count * sizeof *features.active);

    Decision decision = {position->to_move, chance, !same_move(move, favourite)};
    play(position, move);
    return decision;
}

/* A seat with no player goes by its rules of thumb. */
typedef struct {
    const Player *player;
    RulesOfThumb thumb;
} Seat;

static Seat random_seat(const Company *company, int seats, int thumb_percent, Random *random) {
    Seat seat = {NULL, random_rules_of_thumb(random)};
    if (seats == 2 && company->learner.ordinary && random_below(random, 100) < HOARDER_PERCENT) {
        seat.thumb = random_hoarder(random);
        if (!random_below(random, 3)) seat.player = &company->collector;
    } else if (random_below(random, 100) >= thumb_percent) {
        seat.player = random_below(random, 3) ? &company->learner : &company->elder;
    }
    return seat;
}

static int play_game(Company company, int seats, Random *random, Example *examples) {
    uint8_t stock[DECK_SIZE];
    Decision decisions[LONGEST_GAME];
    Position position = new_game(seats, stock, random);
    bool equals = company.learner.ordinary && !random_below(random, 2 * seats);
    int thumb_percent =
        seats == 2 ? (company.learner.ordinary ? 75 : 40) : (random_below(random, 4) ? 90 : 30);
    int own = random_below(random, seats);
    company.learner.among_equals = equals;
    Seat table[MOST_SEATS];
    for (int seat = 0; seat < seats; seat++) {
        table[seat] = random_seat(&company, seats, thumb_percent, random);
        if (equals || seat == own) table[seat].player = &company.learner;
    }

    int moves = 0;
    for (int turn = 0; turn < LONGEST_GAME && !is_over(&position); turn++) {
        const Seat *seat = &table[position.to_move];
        if (seat->player == &company.learner) {
            decisions[moves] = decide(seat->player, &position, random, &examples[moves]);
            moves++;
        } else if (seat->player) {
            play(&position, favourite_move(seat->player, &position));
        } else {
            play(&position, move_by_thumb(&position, seat->thumb, random));
        }
    }

    /* Backwards from the result, which those still playing share if the game was cut off. */
    int outlook[MOST_SEATS];
    for (int seat = 0; seat < seats; seat++)
        outlook[seat] = CERTAIN - (position.hands[seat] ? CERTAIN / position.playing : 0);
    for (int move = moves - 1; move >= 0; move--) {
        Decision decision = decisions[move];
        int *ahead = &outlook[decision.seat], share = decision.explored ? 0 : HINDSIGHT_PERCENT;
        examples[move].chance = (uint16_t)*ahead;
        *ahead = (share * *ahead + (100 - share) * decision.chance) / 100;
    }
    return moves;
}

void self_play(const Company *company, int seats, Random random, Example *examples, int wanted) {
    Example game[LONGEST_GAME] = {{0}};
    while (wanted > 0) {
        int moves = at_most(play_game(*company, seats, &random, game), wanted);
        memcpy(examples, game, moves * sizeof *game);
        examples += moves;
        wanted -= moves;
    }
}
