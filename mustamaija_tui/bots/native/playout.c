#include "search.h"

enum {
    WORK_FOR_ENDING = 600, /* settles nearly all that playouts reach */
    ENDINGS_REMEMBERED = 8192,
};

int sure_winner(Solver *solver, const Seat *seats, Position ending) {
    int pair[] = {ending.to_move, next_seat(&ending, ending.to_move)};
    bool later_is_hero = !seats[pair[0]].player.networks;
    int hero = pair[later_is_hero], rival = pair[!later_is_hero];
    /* The networks never pass, and those who do not solve would not know when to. */
    ending.rules.passing &= seats[rival].solves && !seats[rival].player.networks;
    solver->work_left = WORK_FOR_ENDING;
    Verdict verdict = solve(solver, &ending, hero, ANY_NUMBER, &(Move){0, 0});
    int winner = verdict == WON ? hero : rival;
    return verdict != UNSOLVED && seats[winner].solves ? winner : NONE;
}

/* Every seat chooses from its own observation, so nobody acts on a hidden card. */
static int chance_after(Solver *solver, const World *world, Move move, int turns, Random luck) {
    Position position = world->start;
    int me = position.to_move;
    bool solved = is_open_ending(&position);
    for (;;) {
        play(&position, move);
        if (!position.hands[me]) return CERTAIN;
        if (is_over(&position)) return 0;
        if (!solved && is_open_ending(&position)) {
            int winner = sure_winner(solver, world->seats, position);
            if (winner != NONE) return winner == me ? CERTAIN : 0;
            solved = true;
        }
        const Seat *seat = &world->seats[position.to_move];
        bool mine = position.to_move == me;
        if (mine && !--turns) break;
        if (mine)
            move = favourite_move(&seat->player, &position);
        else if (seat->player.networks)
            move = likely_move(&seat->player, &position, &luck);
        else
            move = move_by_thumb(&position, seat->thumb, &luck);
    }
    MoveList list;
    list_choices(&world->seats[me].player, &position, false, &list);
    return rank_moves(&world->seats[me].player, &position, &list, 1);
}

void play_out(const Player *player, const Knowledge *knowledge, const MoveList *list, int worlds,
              int turns, Random random, Tally *tallies) {
    uint64_t memory[ENDINGS_REMEMBERED] = {0};
    Solver solver = {player, memory, ENDINGS_REMEMBERED};
    Reader reader;
    start_reading(&reader, player, knowledge, random_bits(&random));
    for (int round = 0; round < worlds; round++) {
        uint8_t stock[DECK_SIZE];
        World world = next_world(&reader, stock);
        Seat *own = &world.seats[world.start.to_move];
        *own = (Seat){{player->networks, player->ordinary, world.rivals}, .solves = true};
        for (int seat = 0; player->rivals == EQUALS && seat < world.start.seats; seat++)
            world.seats[seat] = (Seat){*player, world.seats[seat].thumb, true};
        Random luck = random_bits(&random);
        int64_t first = 0;
        for (int i = 0; i < list->count; i++) {
            int64_t chance = chance_after(&solver, &world, list->moves[i], turns, luck);
            if (!i) first = chance;
            tallies[i].sum += chance;
            tallies[i].squares += (chance - first) * (chance - first);
        }
    }
}
