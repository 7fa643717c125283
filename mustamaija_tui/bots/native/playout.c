#include "playout.h"

#include "rules_of_thumb.h"
#include "solver.h"

enum {
    THUMB_PERCENT_IN_A_DUEL = 50, /* of opponents; the rest play by the network */
    THUMB_PERCENT_AT_A_TABLE = 90,
    HOARD = 18, /* a hand that ordinary play seldom reaches */
    SLIP_ONE_IN = 8,
    LONGEST_PLAYOUT = 200,
    WORK_FOR_ENDING = 1000, /* settles nearly all that playouts reach */
    ENDINGS_REMEMBERED = 8192,
};

/* A deal of the hidden cards, and a guess at how each opponent plays. */
typedef struct {
    Position start;
    bool by_thumb[MOST_SEATS];
    RulesOfThumb thumbs[MOST_SEATS];
    Random luck;
} World;

static World imagine(const Player *player, const Knowledge *knowledge, uint8_t *stock,
                     Random *random) {
    World world = {.start = deal_world(knowledge, stock, random)};
    bool duel = world.start.seats == 2;
    for (int seat = 0; seat < world.start.seats; seat++) {
        bool hoards = duel && knowledge->sizes[seat] >= HOARD;
        int percent = duel ? THUMB_PERCENT_IN_A_DUEL : THUMB_PERCENT_AT_A_TABLE;
        if (hoards && player->ordinary) percent = 100; /* its own networks would never hoard */
        world.by_thumb[seat] = random_below(random, 100) < percent && !player->among_equals;
        world.thumbs[seat] = hoards ? random_hoarder(random) : random_rules_of_thumb(random);
    }
    world.luck = random_bits(random);
    return world;
}

static Move opponents_move(const Player *player, const World *world, const Position *position,
                           Random *luck) {
    int seat = position->to_move;
    /* An open ending has one deal only, so slips stand in for the luck of the cards. */
    bool slips = is_open_ending(&world->start) && !random_below(luck, SLIP_ONE_IN);
    if (world->by_thumb[seat] || slips) return move_by_thumb(position, world->thumbs[seat], luck);
    return favourite_move(player, position);
}

/* Every seat chooses from its own observation, so nobody acts on a hidden card. In a game for two,
 * the solver has the last word once the pile runs out. */
static int chance_after(Solver *solver, const World *world, Move move, int most_turns) {
    const Player *player = solver->player;
    Position position = world->start;
    Random luck = world->luck;
    int me = position.to_move;
    bool will_solve = position.seats == 2 && position.left;
    for (int turns = 0;;) {
        play(&position, move);
        if (!position.hands[me]) return CERTAIN;
        if (is_over(&position)) return 0;
        if (will_solve && !position.left) {
            solver->work_left = WORK_FOR_ENDING;
            Verdict verdict = solve(solver, &position, me, ANY_NUMBER, &move);
            if (verdict != UNSOLVED) return verdict == WON ? CERTAIN : 0;
            will_solve = false;
        }
        if (position.to_move != me) {
            move = opponents_move(player, world, &position, &luck);
        } else if (++turns < most_turns) {
            move = favourite_move(player, &position);
        } else {
            MoveList list;
            list_choices(player, &position, false, &list);
            return rank_moves(player, &position, &list, 1);
        }
    }
}

static int chance_by_thumb(const World *world, Move move) {
    Position position = world->start;
    Random luck = world->luck;
    int me = position.to_move;
    for (int moves = 0; moves < LONGEST_PLAYOUT; moves++) {
        play(&position, move);
        if (!position.hands[me]) return CERTAIN;
        if (is_over(&position)) break;
        move = move_by_thumb(&position, world->thumbs[position.to_move], &luck);
    }
    return CERTAIN - CERTAIN / position.playing;
}

void play_out(const Player *player, const Knowledge *knowledge, const MoveList *list, int worlds,
              int turns, Random random, Tally *tallies) {
    uint64_t memory[ENDINGS_REMEMBERED] = {0};
    Solver solver = {player, memory, ENDINGS_REMEMBERED};
    for (int round = 0; round < worlds; round++) {
        uint8_t stock[DECK_SIZE];
        World world = imagine(player, knowledge, stock, &random);
        int64_t first = 0;
        for (int i = 0; i < list->count; i++) {
            Move move = list->moves[i];
            int64_t chance =
                turns ? chance_after(&solver, &world, move, turns) : chance_by_thumb(&world, move);
            if (!i) first = chance;
            tallies[i].sum += chance;
            tallies[i].squares += (chance - first) * (chance - first);
        }
    }
}
