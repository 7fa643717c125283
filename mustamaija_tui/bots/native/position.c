#include "position.h"

int next_seat(const Position *position, int seat) {
    do {
        seat = seat + 1 == position->seats ? 0 : seat + 1;
    } while (!position->hands[seat]);
    return seat;
}

int largest_lead(const Position *position) {
    int most = position->rules.most_led;
    if (!position->rules.lead_limit) return most;
    return at_most(count(position->hands[next_seat(position, position->to_move)]), most);
}

static void draw(Position *position, Cards *hand) {
    int wanted = position->rules.hand_size - count(*hand);
    for (; wanted > 0 && position->left; wanted--, position->left--)
        *hand |= CARD(*position->stock++);
}

/* The move must be legal. When the game is over, `to_move` is the loser. */
void play(Position *position, Move move) {
    Cards *hand = &position->hands[position->to_move];
    bool answering = position->table != 0;
    bool keeps_turn = answering && move.beaten == position->table;

    *hand &= ~move.cards;
    if (answering) {
        *hand |= position->table & ~move.beaten;
        position->live &= ~(move.cards | move.beaten);
        position->table = 0;
    } else {
        position->table = move.cards;
        position->shown |= move.cards;
    }
    if (position->left && (answering || move.cards)) draw(position, hand);
    if (!*hand) position->playing--;
    if (!*hand || !keeps_turn) position->to_move = next_seat(position, position->to_move);
}
