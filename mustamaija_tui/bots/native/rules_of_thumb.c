#include "rules_of_thumb.h"

enum { RUBBISH_BELOW = 8, WORTH_OF_THE_LEAD = 6, LATE = 4, ANYTHING = 100 };

RulesOfThumb random_rules_of_thumb(Random *random) {
    RulesOfThumb thumb = {.keeps_from = ANYTHING, .spends = ANYTHING, .whim = 100 * ANYTHING};
    if (!random_below(random, 6)) return thumb;
    thumb.keeps_from = 11 + random_below(random, 5);
    thumb.spends = 14 + random_below(random, random_below(random, 3) ? 5 : 15);
    thumb.wary_from = random_below(random, 3) ? 0 : LATE;
    thumb.whim = 3;
    return thumb;
}

/* Most hoard from the start and wait for the last card but one, which is the most dangerous way. */
RulesOfThumb random_hoarder(Random *random) {
    RulesOfThumb thumb = random_rules_of_thumb(random);
    thumb.hoards_from = random_below(random, 5) ? DECK_SIZE : 10 + random_below(random, 25);
    thumb.wary_from =
        random_below(random, 3) ? random_below(random, 2 << random_below(random, 4)) : 1;
    thumb.passes = random_below(random, 2);
    thumb.counts = random_below(random, 2);
    return thumb;
}

static int worth(Cards cards, int trump) {
    int total = RANKS * count(cards & SUIT(trump));
    for (cards &= ~MAIJA; cards; cards = but_lowest(cards)) total += number_of(cards) % RANKS + 2;
    return total;
}

static Cards lead_of(const Position *position, RulesOfThumb thumb, Cards suit) {
    Cards lead = suit & MAIJA;
    int room = largest_lead(position) - count(lead);
    for (suit &= ~MAIJA; suit && room; suit = but_lowest(suit), room--) {
        if (lead && position->left && worth(lowest(suit), position->trump) >= thumb.keeps_from)
            break;
        lead |= lowest(suit);
    }
    return lead;
}

static Move lead_by_thumb(const Position *position, RulesOfThumb thumb, Random *random) {
    Cards known = position->hands[next_seat(position, position->to_move)] & position->shown;
    Move best = {0, 0};
    double best_appeal = 0;
    for (int suit = 0; suit < SUITS; suit++) {
        Cards lead = lead_of(position, thumb, position->hands[position->to_move] & SUIT(suit));
        if (!lead) continue;
        double appeal = RUBBISH_BELOW * count(lead) - worth(lead, position->trump);
        if (!position->left) appeal /= count(lead);
        if (!beats_all(lead, known, position->trump)) appeal += WORTH_OF_THE_LEAD;
        appeal += random_below(random, thumb.whim);
        if (!best.cards || appeal > best_appeal) {
            best.cards = lead;
            best_appeal = appeal;
        }
    }
    return best;
}

static Move answer_by_thumb(const Position *position, RulesOfThumb thumb) {
    Cards hand = position->hands[position->to_move];
    Move full = cheapest_defence(position->table, hand, position->trump), cheap = {0, 0};
    bool wins_lead = full.beaten == position->table;
    if (wins_lead && position->left <= thumb.wary_from) return full;
    int waste = 0;
    for (Cards led = full.beaten; led; led = but_lowest(led)) {
        Move pair = cheapest_defence(lowest(led), hand, position->trump);
        int excess = worth(pair.cards | pair.beaten, position->trump) - thumb.spends;
        hand &= ~pair.cards;
        if (excess > 0)
            waste += excess;
        else
            cheap = (Move){cheap.cards | pair.cards, cheap.beaten | pair.beaten};
    }
    return (wins_lead && waste <= WORTH_OF_THE_LEAD) || !is_ordinary(position, cheap) ? full
                                                                                      : cheap;
}

/* Whole suits, with trumps last. */
static Move lead_from_hoard(const Position *position, RulesOfThumb thumb) {
    Cards hand = position->hands[position->to_move], best = 0;
    int best_appeal = 0;
    thumb.keeps_from = ANYTHING;
    for (int suit = 0; suit < SUITS; suit++) {
        Cards lead = lead_of(position, thumb, hand & SUIT(suit));
        int appeal = count(lead) + RANKS * (2 * (suit != position->trump) + !!(lead & MAIJA));
        if (thumb.counts && !beats_all(lead, position->live & ~hand, position->trump))
            appeal += ANYTHING;
        if (lead && appeal > best_appeal) {
            best = lead;
            best_appeal = appeal;
        }
    }
    return (Move){best, 0};
}

static Move move_as_hoarder(const Position *position, RulesOfThumb thumb, Random *random) {
    Move nothing = {0, 0};
    bool wary = position->left <= thumb.wary_from;
    if (position->table) {
        Cards hand = position->hands[position->to_move];
        Move full = cheapest_defence(position->table, hand, position->trump);
        return wary && full.beaten == position->table ? full : nothing;
    }
    if (wary) return lead_from_hoard(position, thumb);
    if (thumb.passes && position->rules.passing) return nothing;
    return (Move){lowest(lead_by_thumb(position, thumb, random).cards), 0};
}

Move move_by_thumb(const Position *position, RulesOfThumb thumb, Random *random) {
    if (position->left < thumb.hoards_from) return move_as_hoarder(position, thumb, random);
    return position->table ? answer_by_thumb(position, thumb)
                           : lead_by_thumb(position, thumb, random);
}

Move casual_move(const Position *position) {
    return move_by_thumb(position, (RulesOfThumb){.keeps_from = 13, .spends = 16}, &(Random){0});
}
