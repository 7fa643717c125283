#include "habit.h"

enum { RUBBISH_BELOW = 10, WORTH_OF_THE_LEAD = 6, LATE = 4, ANYTHING = 100 };

Habit random_habit(Random *random) {
    if (!random_below(random, 4)) return (Habit){ANYTHING, ANYTHING, true, false};
    int keeps_from = 11 + random_below(random, 5);
    return (Habit){keeps_from, 15 + random_below(random, 14), false, false};
}

static int worth(Cards cards, int trump) {
    int total = RANKS * count(cards & SUIT(trump));
    for (cards &= ~MAIJA; cards; cards = but_lowest(cards)) total += number_of(cards) % RANKS + 2;
    return total;
}

static Cards lead_of(const Position *position, Habit habit, Cards suit) {
    Cards lead = suit & MAIJA;
    int room = largest_lead(position) - count(lead);
    for (suit &= ~MAIJA; suit && room; suit = but_lowest(suit), room--) {
        if (lead && position->left && worth(lowest(suit), position->trump) >= habit.keeps_from)
            break;
        lead |= lowest(suit);
    }
    return lead;
}

static Move habitual_lead(const Position *position, Habit habit, Random *random) {
    Cards known = position->hands[next_seat(position, position->to_move)] & position->shown;
    Move best = {0, 0};
    int best_appeal = 0;
    for (int suit = 0; suit < SUITS; suit++) {
        Cards lead = lead_of(position, habit, position->hands[position->to_move] & SUIT(suit));
        if (!lead) continue;
        int appeal = RUBBISH_BELOW * count(lead) - worth(lead, position->trump);
        if (!position->left) appeal /= count(lead);
        if (!beats_all(lead, known, position->trump)) appeal += WORTH_OF_THE_LEAD;
        appeal += random_below(random, habit.aimless ? 100 * ANYTHING : 3);
        if (!best.cards || appeal > best_appeal) {
            best.cards = lead;
            best_appeal = appeal;
        }
    }
    return best;
}

static Move habitual_answer(const Position *position, Habit habit) {
    Cards hand = position->hands[position->to_move];
    Move full = cheapest_defence(position->table, hand, position->trump), cheap = {0, 0};
    if (full.beaten == position->table && position->left <= (habit.unwary ? 0 : LATE)) return full;
    int waste = 0;
    for (Cards led = full.beaten; led; led = but_lowest(led)) {
        Move pair = cheapest_defence(lowest(led), hand, position->trump);
        int excess = worth(pair.cards | pair.beaten, position->trump) - habit.spends;
        hand &= ~pair.cards;
        if (excess > 0)
            waste += excess;
        else
            cheap = (Move){cheap.cards | pair.cards, cheap.beaten | pair.beaten};
    }
    return full.beaten == position->table && waste <= WORTH_OF_THE_LEAD ? full : cheap;
}

Move habitual_move(const Position *position, Habit habit, Random *random) {
    return position->table ? habitual_answer(position, habit)
                           : habitual_lead(position, habit, random);
}
