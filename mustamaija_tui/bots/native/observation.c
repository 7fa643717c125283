#include "observation.h"

#include <assert.h>

#include "moves.h"

enum { STAGES = 5 };

/* Features come in groups, laid end to end. */
typedef struct {
    uint16_t *next;
    int group;
} Writer;

/* A group in which one of `size` features is on. The last stands for all larger values too. */
static inline void one_of(Writer *writer, int value, int size) {
    *writer->next++ = (uint16_t)(writer->group + at_most(value, size - 1));
    writer->group += size;
}

static inline void pair_of(Writer *writer, int a, int a_size, int b, int b_size) {
    one_of(writer, at_most(a, a_size - 1) * b_size + at_most(b, b_size - 1), a_size * b_size);
}

static inline void flag(Writer *writer, bool on) {
    if (on) *writer->next++ = (uint16_t)writer->group;
    writer->group++;
}

/* A card counts by how many live cards of its suit are higher, not by its face. */
static inline void ranks_of(Writer *writer, Cards cards, const uint8_t *higher) {
    for (; cards; cards = but_lowest(cards))
        *writer->next++ = (uint16_t)(writer->group + higher[number_of(cards)]);
    writer->group += RANKS;
}

Observation observe(const Position *position, bool among_equals) {
    int me = position->to_move, next = next_seat(position, me), previous = next;
    Cards known = is_open_ending(position) ? DECK : position->shown, others = 0;
    for (int seat = next_seat(position, next); seat != me; seat = next_seat(position, seat)) {
        others |= position->hands[seat] & known;
        previous = seat;
    }
    Observation seen = {
        .hand = position->hands[me],
        .table = position->table,
        .next = position->hands[next] & known,
        .others = others,
        .turned = position->left ? CARD(position->stock[position->left - 1]) & known : 0,
        .hidden = position->live & ~known & ~position->hands[me],
        .hand_size = position->rules.hand_size,
        .next_size = count(position->hands[next]),
        .previous_size = count(position->hands[previous]),
        .left = position->left,
        .playing = position->playing,
        .trump = position->trump,
        .passing = position->rules.passing,
        .lead_limit = position->rules.lead_limit,
        .most_led = position->rules.most_led < RANKS,
        .among_equals = among_equals,
    };
    return seen;
}

/* How many of `led` fall to higher cards of `hand`, all of one suit. */
static int count_beaten(Cards led, Cards hand) {
    int beaten = 0;
    for (; led && (hand &= above(lowest(led))); led = but_lowest(led), hand = but_lowest(hand))
        beaten++;
    return beaten;
}

static inline void describe_suit(Writer *writer, const Observation *after, int suit) {
    Cards ranked = SUIT(suit) & ~MAIJA;
    Cards hand = after->hand & ranked, next = after->next & ranked;
    Cards live =
        hand | next | ((after->others | after->table | after->turned | after->hidden) & ranked);
    uint8_t higher[DECK_SIZE];
    for (int remaining = count(live); live; live = but_lowest(live))
        higher[number_of(live)] = (uint8_t)--remaining;

    ranks_of(writer, hand, higher);
    ranks_of(writer, next, higher);
    ranks_of(writer, after->table & ranked, higher);
    ranks_of(writer, (after->others | after->turned) & ranked, higher);
    pair_of(writer, count(hand), 7, count(next), 5);
    pair_of(writer, count_beaten(hand, next), 4, count_beaten(next, hand), 4);
    one_of(writer, count(after->hidden & ranked), RANKS);
}

/* Trumps, spades, and then the two plain suits, the one with more of the player's cards first. */
static void describe_suits(Writer *writer, const Observation *after) {
    int first = (after->trump + 1) % SPADES, second = (after->trump + 2) % SPADES;
    Cards own = after->hand | after->table;
    bool swapped = count(own & SUIT(second)) > count(own & SUIT(first));
    int order[SUITS] = {after->trump, SPADES, swapped ? second : first, swapped ? first : second};
    for (int i = 0; i < SUITS; i++) describe_suit(writer, after, order[i]);
}

static int place_of_maija(const Observation *after) {
    Cards places[] = {after->hand, after->table, after->next, after->others, MAIJA};
    int place = 0;
    while (!(places[place] & MAIJA)) place++;
    return place;
}

void describe(const Observation *seen, Move move, Features *features) {
    Observation after = *seen;
    after.hand = (seen->hand & ~move.cards) | (seen->table & ~move.beaten);
    after.table = seen->table ? 0 : move.cards;
    int size = count(after.hand);
    int drawn = size < seen->hand_size ? at_most(seen->hand_size - size, seen->left) : 0;
    int left = seen->left - drawn;
    int stage = (left > 0) + (left > 3) + (left > 9) + (left > 20);
    int deed = seen->table ? move.beaten == seen->table : 2 + count(move.cards);
    Move reply = cheapest_defence(after.table, after.next, after.trump);

    Writer writer = {features->active, 0};
    describe_suits(&writer, &after);
    one_of(&writer, left, 40);
    one_of(&writer, size, 24);
    one_of(&writer, after.next_size, 24);
    one_of(&writer, after.previous_size, 10);
    one_of(&writer, after.next_size - count(after.next), 7);
    one_of(&writer, after.playing - 2, 5);
    one_of(&writer, after.passing + 2 * after.lead_limit + 4 * (after.hand_size > 5), 8);
    pair_of(&writer, deed, 9, stage, STAGES);
    pair_of(&writer, drawn, 6, stage, STAGES);
    pair_of(&writer, place_of_maija(&after), 5, stage, STAGES);
    pair_of(&writer, count_suits(after.hand), 5, stage, STAGES);
    pair_of(&writer, count_suits(after.next), 5, count_suits(after.hand), 5);
    pair_of(&writer, count(after.table & ~reply.beaten), 4, count(reply.cards & SUIT(after.trump)),
            4);
    pair_of(&writer, count_suits(after.next & ~reply.cards), 5, reply.beaten == after.table, 2);
    bool late = stage <= 2;
    one_of(&writer, late ? count_suits(stoppable(after.hand, after.next, after.trump)) : 0, 5);
    one_of(&writer, late ? count_suits(stoppable(after.next, after.hand, after.trump)) : 0, 5);
    flag(&writer, after.most_led);
    flag(&writer, after.among_equals);
    assert(writer.group <= FEATURES);
    features->count = (int)(writer.next - features->active);
    *writer.next = NO_MORE;
}
