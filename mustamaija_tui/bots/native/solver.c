#include "search.h"

enum {
    DEEPEST = 120,   /* bounds the stack */
    RANKED_FROM = 9, /* with fewer cards, searching is cheaper than asking the network */
    RANKED_MOVES = 3,
    WORK_OF_RANKING = 3, /* per move, against 1 for a position visited */
};

/* Who holds each card of a suit, from the lowest up, after a leading 1. */
static uint64_t pattern_of(const Position *position, int suit) {
    Cards hand = position->hands[position->to_move];
    uint64_t pattern = 1;
    for (Cards rest = position->live & SUIT(suit) & ~MAIJA; rest; rest = but_lowest(rest))
        pattern = 2 * pattern + !!(lowest(rest) & hand);
    return pattern;
}

/* Positions between bouts have the same key only if they play alike. The lowest bit is free. */
static uint64_t key_of(const Solver *solver, const Position *position, int moves) {
    uint64_t a = pattern_of(position, (position->trump + 1) % SPADES);
    uint64_t b = pattern_of(position, (position->trump + 2) % SPADES);
    uint64_t key = a < b ? a << 14 | b : b << 14 | a;
    key = key << 14 | pattern_of(position, position->trump);
    key = key << 13 | pattern_of(position, SPADES);
    key = key << 1 | !!position->rules.passing;
    key = key << 1 | !!(position->hands[position->to_move] & MAIJA);
    bool sides_differ = position->rules.passing || moves != ANY_NUMBER;
    key = key << 1 | (sides_differ && position->to_move == solver->hero);
    return (key << 5 | (uint64_t)moves) << 1;
}

static bool mover_succeeds(Solver *solver, const Position *position, int moves, Move *move);

typedef struct {
    Solver *solver;
    const Position *position;
    int moves_after;
    Move tried[RANKED_MOVES], last;
    int tried_count;
} Node;

/* True also when the work has run out, which unwinds the search. */
static bool try_move(void *context, Move move) {
    Node *node = context;
    for (int i = 0; i < node->tried_count; i++)
        if (same_move(node->tried[i], move)) return false;
    Position after = *node->position;
    Move reply;
    play(&after, node->last = move);
    if (is_over(&after)) return true;
    bool succeeds = mover_succeeds(node->solver, &after, node->moves_after, &reply);
    return node->solver->work_left < 0 || succeeds == (after.to_move == node->position->to_move);
}

static bool try_likeliest(Node *node) {
    MoveList list;
    list_plausible(node->position, &list);
    if (list.count > 1) {
        rank_moves(node->solver->player, node->position, &list, RANKED_MOVES);
        node->solver->work_left -= WORK_OF_RANKING * list.count;
    }
    for (int i = 0; i < at_most(list.count, RANKED_MOVES); i++) {
        if (try_move(node, list.moves[i])) return true;
        node->tried[node->tried_count++] = list.moves[i];
    }
    return false;
}

static bool search(Solver *solver, const Position *position, int moves, Move *move) {
    Node node = {solver, position, moves};
    if (moves != ANY_NUMBER && position->to_move == solver->hero) node.moves_after--;
    bool may_pass =
        position->rules.passing && !position->table && position->to_move != solver->hero;
    solver->depth++;
    bool succeeds = (count(position->live) >= RANKED_FROM && try_likeliest(&node)) ||
                    visit_moves(position, try_move, &node) ||
                    (may_pass && try_move(&node, (Move){0, 0}));
    solver->depth--;
    *move = node.last;
    return succeeds;
}

/* Whether the leader can go out suit by suit. The last suit needs no luck, and trumps go as late
 * as they can, since the defender picks them up. */
static bool runs_out(const Position *position, Move *move) {
    Cards hand = position->hands[position->to_move], last = hand;
    int most = largest_lead(position);
    for (int suit = 0; most < RANKS && suit < SUITS; suit++)
        if (count(hand & SUIT(suit)) > most) return false;
    if (!position->rules.lead_limit)
        last = stoppable(hand, position->live & ~hand, position->trump);
    if (count_suits(last) > 1) return false;
    Cards sure = hand & ~last, plain = sure & ~SUIT(position->trump);
    *move = (Move){hand & SUIT(suit_of(plain ? plain : sure ? sure : last)), 0};
    return true;
}

/* The hero succeeds by winning, and the other side by preventing that. */
static bool mover_succeeds(Solver *solver, const Position *position, int moves, Move *move) {
    bool heros_turn = position->to_move == solver->hero;
    if (!moves) return !heros_turn;
    if (solver->depth == DEEPEST) solver->work_left = 0;
    if (--solver->work_left < 0) return false;
    if (position->table) return search(solver, position, moves, move);

    bool in_time = !heros_turn || count_suits(position->hands[solver->hero]) <= moves;
    if (in_time && runs_out(position, move)) return true;
    uint64_t key = key_of(solver, position, moves);
    uint64_t *slot = &solver->memory[scrambled(key) & (solver->slots - 1)];
    if (solver->depth && (*slot | 1) == (key | 1)) return *slot & 1;
    bool succeeds = search(solver, position, moves, move);
    if (solver->work_left >= 0) *slot = key | succeeds;
    return succeeds;
}

Verdict solve(Solver *solver, const Position *position, int hero, int moves, Move *move) {
    if (is_over(position)) return position->to_move == hero ? NOT_WON : WON;
    solver->hero = hero;
    solver->depth = 0;
    bool succeeds = mover_succeeds(solver, position, moves, move);
    if (solver->work_left < 0) return UNSOLVED;
    return succeeds == (position->to_move == hero) ? WON : NOT_WON;
}
