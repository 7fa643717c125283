#include "playout.h"

#include "habit.h"
#include "solver.h"

enum {
    SLIP_ONE_IN = 8,
    LONGEST_PLAYOUT = 200,
    WORK_FOR_ENDING = 1000, /* settles nearly all that playouts reach */
    ENDINGS_REMEMBERED = 8192,
};

/* A deal of the hidden cards, and a guess at how each opponent plays. */
typedef struct {
    Position start;
    bool habitual[MOST_SEATS];
    Habit habits[MOST_SEATS];
    Random luck;
} World;

static World imagine(const Knowledge *knowledge, Plan plan, uint8_t *stock, Random *random) {
    World world = {.start = deal_world(knowledge, stock, random)};
    for (int seat = 0; seat < world.start.seats; seat++) {
        world.habitual[seat] = random_below(random, 100) < knowledge->habit_percent[seat];
        world.habits[seat] = random_habit(random);
        /* Against a lone opponent, the network's worlds cover a wary one. */
        world.habits[seat].unwary = plan.turns && world.start.seats == 2;
    }
    world.luck = random_bits(random);
    return world;
}

static Move opponents_move(const Network *networks, const World *world, const Position *position,
                           Random *luck) {
    int seat = position->to_move;
    /* An open ending has one deal only, so slips stand in for the luck of the cards. */
    bool slips = is_open_ending(&world->start) && !random_below(luck, SLIP_ONE_IN);
    if (world->habitual[seat] || slips) return habitual_move(position, world->habits[seat], luck);
    return favourite_move(networks, position);
}

/* Every seat chooses from its own sight, so nobody acts on a hidden card. In a game for two,
 * the solver has the last word once the pile runs out. */
static int chance_after(Solver *solver, const World *world, Move move, Plan plan) {
    const Network *networks = solver->networks;
    Position position = world->start;
    Random luck = world->luck;
    int me = position.to_move;
    bool will_solve = position.seats == 2 && position.left;
    for (int turns = 0;;) {
        play(&position, move);
        if (!position.hands[me]) return CERTAIN;
        if (is_over(&position)) return 0;
        if (will_solve && !position.left) {
            Verdict verdict = solve(solver, &position, me, WORK_FOR_ENDING, &move);
            if (verdict != UNSOLVED) return verdict == WON ? CERTAIN : 0;
            will_solve = false;
        }
        if (position.to_move != me) {
            move = opponents_move(networks, world, &position, &luck);
        } else if (++turns < plan.turns) {
            move = favourite_move(networks, &position);
        } else {
            MoveList list;
            list_plausible(&position, &list);
            return rank_moves(networks, &position, &list, 1);
        }
    }
}

static int chance_by_habit(const World *world, Move move) {
    Position position = world->start;
    Random luck = world->luck;
    int me = position.to_move;
    for (int moves = 0; moves < LONGEST_PLAYOUT; moves++) {
        play(&position, move);
        if (!position.hands[me]) return CERTAIN;
        if (is_over(&position)) break;
        move = habitual_move(&position, world->habits[position.to_move], &luck);
    }
    return CERTAIN - CERTAIN / position.playing;
}

bool play_out(const Network *networks, const Knowledge *knowledge, const MoveList *list, Plan plan,
              Random random, Tally *tallies) {
    Solver solver;
    if (!open_solver(&solver, networks, ENDINGS_REMEMBERED)) return false;
    for (int round = 0; round < plan.worlds; round++) {
        uint8_t stock[DECK_SIZE];
        World world = imagine(knowledge, plan, stock, &random);
        int64_t first = 0;
        for (int i = 0; i < list->count; i++) {
            Move move = list->moves[i];
            int64_t chance = plan.turns ? chance_after(&solver, &world, move, plan)
                                        : chance_by_habit(&world, move);
            if (!i) first = chance;
            tallies[i].sum += chance;
            tallies[i].squares += (chance - first) * (chance - first);
        }
    }
    close_solver(&solver);
    return true;
}
