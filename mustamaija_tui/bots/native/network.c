#include "network.h"

#include <limits.h>

enum { GOES_OUT = INT_MAX };

/* Plain loops of fixed length, which compilers turn into vector instructions. */
static int log_odds(const Network *network, const Features *features) {
    int16_t first[FIRST_LAYER] = {0};
    /* An end marker, not a count: GCC fuses the rounds of a counted loop into scalar code. */
    for (const uint16_t *feature = features->active; *feature != FEATURES; feature++) {
        const int16_t *weights = network->first[*feature];
        for (int j = 0; j < FIRST_LAYER; j++) first[j] = (int16_t)(first[j] + weights[j]);
    }
    for (int j = 0; j < FIRST_LAYER; j++) first[j] = first[j] > 0 ? first[j] : 0;

    int64_t total = 0;
    for (int i = 0; i < SECOND_LAYER; i++) {
        int32_t sum = network->second_bias[i] * UNIT;
        for (int j = 0; j < FIRST_LAYER; j++) sum += network->second[i][j] * first[j];
        total += (int64_t)(sum > 0 ? sum : 0) * network->last[i];
    }
    return (int)(total / (UNIT * UNIT));
}

/* The logistic function, in straight pieces half a unit long. */
static int chance_of(int odds) {
    static const int KNOTS[] = {32768, 40793, 47910, 53580, 57723, 60564, 62427, 63614, 64356,
                                64815, 65096, 65268, 65373, 65437, 65475, 65499, 65513};
    enum { PIECE = UNIT / 2, PIECES = sizeof KNOTS / sizeof *KNOTS - 1 };
    if (odds == GOES_OUT) return CERTAIN;
    if (odds < 0) return CERTAIN - chance_of(-odds);
    odds = at_most(odds, PIECES * PIECE - 1);
    const int *knot = &KNOTS[odds / PIECE];
    return knot[0] + (knot[1] - knot[0]) * (odds % PIECE) / PIECE;
}

static int odds_after(const Player *player, const Observation *seen, Move move) {
    if (!seen->left && move.cards == seen->hand && move.beaten == seen->table) return GOES_OUT;
    Features features;
    describe(seen, move, &features);
    return log_odds(&player->networks[seen->network], &features);
}

void list_choices(const Player *player, const Position *position, bool every, MoveList *list) {
    list_plausible(position, list);
    if (every) visit_moves(position, list_move, list);
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (!player->ordinary || is_ordinary(position, list->moves[i]))
            list->moves[kept++] = list->moves[i];
    list->count = kept;
}

int judge_move(const Player *player, const Position *position, Move move) {
    Observation seen = observe(player, position);
    return chance_of(odds_after(player, &seen, move));
}

void judge_moves(const Player *player, const Position *position, const MoveList *list, int *odds) {
    Observation seen = observe(player, position);
    for (int i = 0; i < list->count; i++) odds[i] = odds_after(player, &seen, list->moves[i]);
}

int rank_moves(const Player *player, const Position *position, MoveList *list, int wanted) {
    int odds[MOST_LISTED], top = 0;
    judge_moves(player, position, list, odds);
    for (int place = 0; place < at_most(wanted, list->count); place++) {
        int best = place;
        for (int i = place + 1; i < list->count; i++)
            if (odds[i] > odds[best]) best = i;
        if (!place) top = odds[best];
        Move move = list->moves[best];
        list->moves[best] = list->moves[place];
        list->moves[place] = move;
        odds[best] = odds[place];
    }
    return chance_of(top);
}

Move favourite_move(const Player *player, const Position *position) {
    MoveList list;
    list_choices(player, position, false, &list);
    if (list.count > 1) rank_moves(player, position, &list, 1);
    return list.moves[0];
}
