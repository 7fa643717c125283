/* What the networks are told about a move. Any change here calls for training them again. */
#include <assert.h>

#include "network.h"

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

/* A card counts by how many live cards of its suit are higher, not by its face. */
static inline void ranks_of(Writer *writer, Cards cards, Cards live) {
    for (cards &= live; cards; cards = but_lowest(cards))
        *writer->next++ = (uint16_t)(writer->group + count(live & above(lowest(cards))));
    writer->group += RANKS;
}

Observation observe(const Player *player, const Position *position) {
    int me = position->to_move, next = next_seat(position, me), previous = next;
    int second_next = next_seat(position, next);
    Cards known = position->shown, others = 0;
    Cards hidden = position->live & ~known & ~position->hands[me];
    for (int seat = 0; seat < position->seats; seat++) /* Counting may leave only one place. */
        if (!(hidden & ~position->hands[seat])) known |= hidden;
    for (int seat = second_next; seat != me; seat = next_seat(position, seat)) {
        others |= position->hands[seat] & known;
        previous = seat;
    }
    int in_a_duel = !position->left ? OPEN_ENDING : is_hoarded(position) ? HOARDED_DUEL : DUEL;
    return (Observation){
        .hand = position->hands[me],
        .table = position->table,
        .secret = position->hands[me] & ~position->shown,
        .next = position->hands[next] & known,
        .previous = others & position->hands[previous],
        .others = others & ~position->hands[previous],
        .turned = position->left ? CARD(position->stock[position->left - 1]) & known : 0,
        .hidden = position->live & ~known & ~position->hands[me],
        .next_size = count(position->hands[next]),
        .second_next_size = count(position->hands[second_next]),
        .previous_size = count(position->hands[previous]),
        .left = position->left,
        .beaten = (DECK_SIZE - count(position->live)) / 2,
        .playing = position->playing,
        .trump = position->trump,
        .network = position->playing == 2 ? in_a_duel
                   : position->left       ? TABLE
                                          : TABLE_ENDING,
        .rules = position->rules,
        .style = player->ordinary ? 1 + player->rivals : 0,
    };
}

/* How many of `led` fall to higher cards of `hand`, all of one suit. */
static inline int count_beaten(Cards led, Cards hand) {
    int beaten = 0;
    for (; led && (hand &= above(lowest(led))); led = but_lowest(led), hand = but_lowest(hand))
        beaten++;
    return beaten;
}

/* Whether the defender beats the leader's whole suit, `beaten` of it without trumps. */
static inline bool stops(Cards leader, Cards defender, int suit, int trump, int beaten) {
    int trumps = suit == trump ? 0 : count(defender & SUIT(trump));
    leader &= SUIT(suit);
    return leader && !(leader & MAIJA) && beaten + trumps >= count(leader);
}

/* How many suits can be stopped. One who has at most one such suit can go out from the lead. */
typedef struct {
    int surely, perhaps; /* of the player's own, by the next player */
    int of_next;         /* by the player */
} Stops;

static inline void describe_suit(Writer *writer, const Observation *after, int suit, Stops *total) {
    Cards ranked = SUIT(suit) & ~MAIJA, elsewhere = after->others | after->turned;
    Cards hand = after->hand & ranked, next = after->next & ranked;
    Cards live = (after->previous | elsewhere | after->table | after->hidden) & ranked;
    live |= hand | next;
    Cards at_worst = after->next | after->hidden;
    int falls = count_beaten(hand, next), fells = count_beaten(next, hand), trump = after->trump;
    bool surely = stops(after->hand, after->next, suit, trump, falls);
    bool perhaps = stops(after->hand, at_worst, suit, trump, count_beaten(hand, at_worst & ranked));
    bool of_next = stops(after->next, after->hand, suit, trump, fells);
    *total = (Stops){total->surely + surely, total->perhaps + perhaps, total->of_next + of_next};

    ranks_of(writer, hand, live);
    ranks_of(writer, next, live);
    ranks_of(writer, after->table, live);
    ranks_of(writer, after->previous, live);
    ranks_of(writer, elsewhere, live);
    pair_of(writer, count(hand), 8, count(next), 8);
    pair_of(writer, falls, 4, fells, 4);
    pair_of(writer, count(after->hidden & ranked), 9, 2 * (surely + perhaps) + of_next, 6);
}

/* Trumps, spades, and then the two plain suits, the one with more of the player's cards first. */
static inline Stops describe_suits(Writer *writer, const Observation *after) {
    int first = (after->trump + 1) % SPADES, second = (after->trump + 2) % SPADES;
    Cards own = after->hand | after->table;
    bool swapped = count(own & SUIT(second)) > count(own & SUIT(first));
    int order[SUITS] = {after->trump, SPADES, swapped ? second : first, swapped ? first : second};
    Stops total = {0, 0, 0};
    for (int i = 0; i < SUITS; i++) describe_suit(writer, after, order[i], &total);
    return total;
}

/* With no limit on a challenge, this is the number of suits. */
static int leads_to_go_out(Cards hand, int most_led) {
    int leads = count_suits(hand);
    for (int suit = 0; most_led < RANKS && suit < SUITS; suit++)
        leads += (count(hand & SUIT(suit)) - 1) / most_led;
    return leads;
}

static int place_of_maija(const Observation *after) {
    Cards places[] = {after->hand,     after->table,  after->next,
                      after->previous, after->others, MAIJA};
    int place = 0;
    while (!(places[place] & MAIJA)) place++;
    return place;
}

static inline void describe_table(Writer *writer, const Observation *after, int stage) {
    int unseen = after->previous_size - count(after->previous);
    Cards stopped = stoppable(after->previous, after->hand, after->trump);
    pair_of(writer, after->playing - 3, 4, stage, STAGES);
    pair_of(writer, after->previous_size, 10, unseen, 4);
    pair_of(writer, count_suits(after->previous), 5, count_suits(stopped), 4);
    one_of(writer, after->second_next_size, 8);
    pair_of(writer, count_suits(stoppable(after->hand, after->previous, after->trump)), 4,
            count_suits(stoppable(after->next, after->previous, after->trump)), 4);
}

/* A collector is known by how little has been beaten, and is held off with Maija and top trumps. */
static inline void describe_duel(Writer *writer, const Observation *after, int stage) {
    Cards trumps = SUIT(after->trump), elsewhere = (after->next | after->hidden) & trumps;
    int top_trumps = 0, beaten = (after->beaten > 0) + (after->beaten > 2) + (after->beaten > 5);
    for (Cards rest = after->hand & trumps; rest; rest = but_lowest(rest))
        top_trumps += lowest(rest) > elsewhere;
    int maija = !!(after->hand & MAIJA), plain = count_suits(after->hand & ~trumps & ~SUIT(SPADES));
    pair_of(writer, beaten, 4, after->left / 4, 11);
    pair_of(writer, 2 * beaten + maija, 8, stage, STAGES);
    pair_of(writer, top_trumps, 5, 2 * plain + maija, 6);
}

void describe(const Observation *seen, Move move, Features *features) {
    Observation after = *seen;
    Rules rules = seen->rules;
    after.hand = (seen->hand & ~move.cards) | (seen->table & ~move.beaten);
    after.table = seen->table ? 0 : move.cards;
    after.beaten += count(move.beaten);
    int size = count(after.hand), leads = leads_to_go_out(after.hand, rules.most_led);
    int drawn = size < rules.hand_size ? at_most(rules.hand_size - size, seen->left) : 0;
    int left = seen->left - drawn;
    int stage = (left > 0) + (left > 3) + (left > 9) + (left > 20);
    int deed = seen->table ? move.beaten == seen->table : 1 + count(move.cards);
    int limits = rules.lead_limit + 2 * (rules.most_led < RANKS);
    Move reply = cheapest_defence(after.table, after.next, after.trump);

    Writer writer = {features->active, 0};
    Stops stopped = describe_suits(&writer, &after);
    one_of(&writer, left, 40);
    one_of(&writer, count(after.hand & after.secret), 5);
    one_of(&writer, size, 30);
    one_of(&writer, after.next_size, 36);
    one_of(&writer, after.next_size - count(after.next), 7);
    pair_of(&writer, limits, 4, rules.passing + 2 * (rules.hand_size > 5), 4);
    pair_of(&writer, after.style, 4, stage, STAGES);
    pair_of(&writer, deed, 8, left < 5 ? left : stage + 3, 8);
    pair_of(&writer, drawn, 6, stage, STAGES);
    pair_of(&writer, place_of_maija(&after), 6, stage, STAGES);
    pair_of(&writer, leads, 5, stage, STAGES);
    pair_of(&writer, leads, 8, leads_to_go_out(after.next, rules.most_led), 9);
    pair_of(&writer, count(after.table & ~reply.beaten), 4, count(reply.cards & SUIT(after.trump)),
            4);
    pair_of(&writer, count_suits(after.next & ~reply.cards), 5, reply.beaten == after.table, 2);
    pair_of(&writer, 3 * at_most(stopped.perhaps, 3) + at_most(stopped.surely, 2), 12, stage, 4);
    pair_of(&writer, stopped.of_next, 5, stage, 4);
    (after.playing > 2 ? describe_table : describe_duel)(&writer, &after, stage);
    assert(writer.group <= FEATURES);
    *writer.next = FEATURES;
}
