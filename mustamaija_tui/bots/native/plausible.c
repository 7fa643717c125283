/* The moves that playouts choose from: runs off either end of a suit, beaten cheaply. */
#include "moves.h"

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
