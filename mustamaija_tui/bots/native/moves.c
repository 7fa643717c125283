#include "moves.h"

/* The moves that playouts choose from: runs off either end of a suit, beaten cheaply. */

bool list_move(void *context, Move move) {
    MoveList *list = context;
    for (int i = 0; i < list->count; i++)
        if (same_move(list->moves[i], move)) return false;
    if (list->count < MOST_LISTED) list->moves[list->count++] = move;
    return list->count == MOST_LISTED;
}

Move cheapest_defence(Cards led, Cards hand, int trump) {
    Move move = {0, 0};
    led &= ~MAIJA;
    if (!led) return move;
    int suit = suit_of(led);
    Cards own = hand & SUIT(suit) & ~MAIJA, trumps = suit == trump ? 0 : hand & SUIT(trump);
    for (; led; led = but_lowest(led)) {
        own &= above(lowest(led));
        Cards beater = lowest(own ? own : trumps);
        if (!beater) break;
        own &= ~beater;
        trumps &= ~beater;
        move.cards |= beater;
        move.beaten |= lowest(led);
    }
    return move;
}

Cards stoppable(Cards hand, Cards defender, int trump) {
    Cards cards = 0;
    for (int suit = 0; suit < SUITS; suit++)
        if (beats_all(hand & SUIT(suit), defender, trump)) cards |= hand & SUIT(suit);
    return cards;
}

static void list_lead(MoveList *list, Cards cards, Cards maija, int most) {
    if (cards && count(cards) <= most) list_move(list, (Move){cards, 0});
    if (maija && count(cards) < most) list_move(list, (Move){cards | maija, 0});
}

static void list_leads(const Position *position, MoveList *list) {
    Cards hand = position->hands[position->to_move];
    int most = largest_lead(position);
    list_lead(list, 0, hand & MAIJA, most);
    for (int suit = 0; suit < SUITS; suit++) {
        Cards maija = hand & SUIT(suit) & MAIJA, cards = hand & SUIT(suit) & ~MAIJA;
        for (Cards high = cards; high; high = but_lowest(high)) {
            Cards low = cards & ~but_lowest(high);
            /* Of a long suit, the lowest few go or nearly all. */
            if (count(low) <= 3 || count(high) <= 2 || count(low) >= most - 1)
                list_lead(list, low, maija, most);
            /* To keep the lead in an ending, a high card goes alone or with the lowest. */
            if (!position->left && !but_lowest(high) && high != cards) {
                list_lead(list, high, 0, most);
                list_lead(list, high | lowest(cards), 0, most);
            }
        }
    }
}

static void list_answers(const Position *position, MoveList *list) {
    Cards hand = position->hands[position->to_move], led = position->table & ~MAIJA;
    for (Cards high = led; high; high = but_lowest(high)) {
        list_move(list, cheapest_defence(high, hand, position->trump));
        list_move(list, cheapest_defence(led & ~high, hand, position->trump));
    }
    list_move(list, (Move){0, 0});
    if (!position->left && led) { /* Trumping what the suit could beat may be the way out. */
        Cards trumps = hand & SUIT(position->trump);
        list_move(list, cheapest_defence(led, trumps, position->trump));
    }
}

void list_plausible(const Position *position, MoveList *list) {
    list->count = 0;
    (position->table ? list_answers : list_leads)(position, list);
}

/* Every move that differs. Two cards of one holder with no live card between them are alike,
 * so only the lower is ever tried without the other. */

typedef struct {
    Visitor *visit;
    void *context;
    Cards ranked; /* the live cards but Maija, who has no rank */
    Cards table;
    bool complete; /* whether the answers being listed beat everything */
} Listing;

/* The cards left when the lowest of them goes, with the run of neighbours above it. */
static Cards after_run(const Listing *listing, Cards cards) {
    Cards card = lowest(cards);
    if (card == MAIJA) return but_lowest(cards);
    Cards gap = lowest(listing->ranked & above(card) & ~cards);
    return (gap ? cards & above(gap) : 0) | (cards & MAIJA);
}

static bool visit_leads(const Listing *listing, Cards chosen, Cards rest, int room) {
    if (!rest || !room) return chosen && listing->visit(listing->context, (Move){chosen, 0});
    return visit_leads(listing, chosen | lowest(rest), but_lowest(rest), room - 1) ||
           visit_leads(listing, chosen, after_run(listing, rest), room);
}

/* Any pairing can be rearranged so that the suit's own cards beat the lowest led cards and trumps
 * the rest, both in rising order. Only such pairings are made. */
static bool visit_answers(const Listing *listing, Move move, Cards led, Cards own, Cards trumps) {
    if (!led) {
        bool complete = move.beaten == listing->table;
        return complete == listing->complete && listing->visit(listing->context, move);
    }
    Cards card = lowest(led), rest = but_lowest(led);
    own &= above(card);
    if (listing->complete && count(own | trumps) < count(led)) return false;
    for (Cards able = own; able; able = after_run(listing, able)) {
        Move more = {move.cards | lowest(able), move.beaten | card};
        if (visit_answers(listing, more, rest, but_lowest(able), trumps)) return true;
    }
    for (Cards able = trumps; able; able = after_run(listing, able)) {
        Move more = {move.cards | lowest(able), move.beaten | card};
        if (visit_answers(listing, more, rest, 0, but_lowest(able))) return true;
    }
    return !listing->complete && visit_answers(listing, move, after_run(listing, led), own, trumps);
}

bool visit_moves(const Position *position, Visitor *visit, void *context) {
    Cards hand = position->hands[position->to_move], table = position->table;
    Listing listing = {visit, context, position->live & ~MAIJA, table, true};
    if (!table) {
        int room = largest_lead(position);
        for (int suit = 0; suit < SUITS; suit++)
            if (visit_leads(&listing, 0, hand & SUIT(suit), room)) return true;
        return false;
    }
    int suit = suit_of(table);
    Cards led = table & ~MAIJA, own = hand & SUIT(suit) & ~MAIJA;
    Cards trumps = suit == position->trump ? 0 : hand & SUIT(position->trump);
    Move nothing = {0, 0};
    if (led == table && visit_answers(&listing, nothing, led, own, trumps)) return true;
    listing.complete = false;
    return visit_answers(&listing, nothing, led, own, trumps);
}

/* Ordinary play. Left to itself, a strong player of a game for two takes nearly every challenge.
 * No person plays so, and every level but the collector learns and searches within these limits. */

enum { FULL_HAND = 10, LAST_DRAWS = 8, HOARD = 24, TEN = 10, QUEEN = 12 };

static Cards plain_up_to(int rank, int trump) {
    Cards ranks = CARD(rank - 1) - 1;
    return ranks * (1 | CARD(RANKS) | CARD(2 * RANKS) | CARD(3 * RANKS)) & ~SUIT(trump) & ~MAIJA;
}

bool is_hoarded(const Position *position) {
    return position->seats == 2 && count(position->live) - position->left >= HOARD;
}

bool is_ordinary(const Position *position, Move move) {
    if (!position->left || is_hoarded(position)) return true;
    int trump = position->trump;
    bool early = position->left > LAST_DRAWS;
    Cards taken = position->table & ~move.beaten;
    Cards spare = position->hands[position->to_move] & ~move.cards;
    if (!position->table)
        return !(early && (move.cards & SUIT(trump)) && (spare & plain_up_to(QUEEN, trump)));
    if (count(spare | taken) <= FULL_HAND) {
        if (position->playing > 2 || !early) return true;
        spare &= plain_up_to(TEN, trump);
    }
    return !cheapest_defence(taken, spare, trump).cards;
}
