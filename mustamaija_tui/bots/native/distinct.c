/* Every move that differs. Two cards of one holder with no live card between them are alike,
 * so only the lower is ever tried without the other. */
#include "moves.h"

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
