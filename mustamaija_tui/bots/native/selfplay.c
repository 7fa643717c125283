#include "selfplay.h"

#include <string.h>

#include "habit.h"
#include "worlds.h"

enum {
    LONGEST_GAME = 300,
    EXPLORE_ONE_IN = 24,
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
    nothing.draw_turned = random_below(random, 2);
    nothing.stock_size = DECK_SIZE - 1 - seats * rules->hand_size;
    for (int seat = 0; seat < seats; seat++) nothing.sizes[seat] = rules->hand_size;
    return deal_world(&nothing, stock, random);
}

static Decision decide(const Network *networks, Position *position, Random *random,
                       Example *example) {
    MoveList list;
    list_plausible(position, &list);
    int chance = rank_moves(networks, position, &list, 1), choice = 0;
    if (!random_below(random, EXPLORE_ONE_IN)) {
        /* The search asks about implausible moves too, so the network must have met some. */
        if (random_below(random, 2)) visit_moves(position, list_move, &list);
        choice = random_below(random, list.count);
    }
    Sight sight = sight_of(position);
    Features features;
    describe(&sight, list.moves[choice], &features);
    example->network = (uint16_t)network_for(&sight);
    example->count = (uint16_t)features.count;
    memcpy(example->active, features.active, features.count * sizeof *features.active);

    Decision decision = {position->to_move, chance, choice != 0};
    play(position, list.moves[choice]);
    return decision;
}

typedef enum { LEARNER, ELDER, HABIT } Kind;

static Kind random_kind(int habit_percent, Random *random) {
    if (random_below(random, 100) < habit_percent) return HABIT;
    return random_below(random, 3) ? LEARNER : ELDER;
}

static int play_game(const Network *learner, const Network *elder, int seats, Random *random,
                     Example *examples) {
    uint8_t stock[DECK_SIZE];
    Decision decisions[LONGEST_GAME];
    Position position = new_game(seats, stock, random);
    Kind kinds[MOST_SEATS];
    Habit habits[MOST_SEATS];
    int habit_percent = seats == 2 ? 40 : random_below(random, 4) ? 90 : 30;
    for (int seat = 0; seat < seats; seat++) {
        kinds[seat] = random_kind(habit_percent, random);
        habits[seat] = random_habit(random);
    }
    kinds[random_below(random, seats)] = LEARNER;

    int moves = 0;
    for (int turn = 0; turn < LONGEST_GAME && !is_over(&position); turn++) {
        int seat = position.to_move;
        if (kinds[seat] == LEARNER) {
            decisions[moves] = decide(learner, &position, random, &examples[moves]);
            moves++;
        } else if (kinds[seat] == ELDER) {
            play(&position, favourite_move(elder, &position));
        } else {
            play(&position, habitual_move(&position, habits[seat], random));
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

void self_play(const Network *learner, const Network *elder, int seats, Random random,
               Example *examples, int wanted) {
    Example game[LONGEST_GAME] = {{0}};
    while (wanted > 0) {
        int moves = at_most(play_game(learner, elder, seats, &random, game), wanted);
        memcpy(examples, game, moves * sizeof *game);
        examples += moves;
        wanted -= moves;
    }
}
