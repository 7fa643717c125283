#include "playout.h"

enum { SLIP_ONE_IN = 8 };

/* Every seat plays the network's choice from its own sight, so nobody acts on a hidden card. */
static int chance_after(Solver *solver, Position position, Move move, Plan plan, Random random) {
    int me = position.to_move;
    /* From an open ending there is one world only, so slips by the other side stand in for luck. */
    bool open = is_open_ending(&position), may_solve = !open && plan.solver_work;
    for (int turns = 0;;) {
        play(&position, move);
        if (!position.hands[me]) return CERTAIN;
        if (is_over(&position)) return 0;
        if (may_solve && is_open_ending(&position)) {
            Verdict verdict = solve(solver, &position, me, plan.solver_work, &move);
            if (verdict != UNSOLVED) return verdict == WON ? CERTAIN : 0;
            may_solve = false;
        }
        MoveList list;
        list_plausible(&position, &list);
        bool mine = position.to_move == me;
        if (mine && ++turns >= plan.turns) return rank_moves(solver->networks, &position, &list, 1);
        bool slips = open && !mine && !random_below(&random, SLIP_ONE_IN);
        if (list.count > 1 && !slips) rank_moves(solver->networks, &position, &list, 1);
        move = list.moves[slips ? random_below(&random, list.count) : 0];
    }
}

bool play_out(const Network *networks, const Knowledge *knowledge, const MoveList *list, Plan plan,
              Random random, Tally *tallies) {
    Solver solver;
    if (!open_solver(&solver, networks, (int64_t)plan.solver_work * plan.worlds)) return false;
    for (int round = 0; round < plan.worlds; round++) {
        uint8_t stock[DECK_SIZE];
        Position world = deal_world(knowledge, stock, &random);
        Random luck = random_bits(&random);
        int64_t first = 0;
        for (int i = 0; i < list->count; i++) {
            int64_t chance = chance_after(&solver, world, list->moves[i], plan, luck);
            if (!i) first = chance;
            tallies[i].sum += chance;
            tallies[i].squares += (chance - first) * (chance - first);
        }
    }
    close_solver(&solver);
    return true;
}
