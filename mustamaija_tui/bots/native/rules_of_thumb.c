#include "rules_of_thumb.h"

#include "style.h"

enum { RUBBISH_BELOW = 8, WORTH_OF_THE_LEAD = 6, LATE = 4, ANYTHING = 100 };

RulesOfThumb random_rules_of_thumb(Random *random) {
    RulesOfThumb thumb = {.keeps_from = ANYTHING, .spends = ANYTHING, .aimless = true};
    if (!random_below(random, 6)) return thumb;
    thumb.keeps_from = 11 + random_below(random, 5);
    thumb.spends = 14 + random_below(random, random_below(random, 3) ? 5 : 15);
    thumb.wary_from = random_below(random, 3) ? 0 : LATE;
    thumb.aimless = false;
    return thumb;
}

/* The longer it waits, the more dangerous it is. */
RulesOfThumb random_hoarder(Random *random) {
    int wary_from = random_below(random, random_below(random, 3) ? 2 : 9);
    return (RulesOfThumb){.keeps_from = ANYTHING, .wary_from = wary_from, .hoards = true};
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
    Cards rest = position->live & ~position->hands[position->to_move];
    Move best = {0, 0};
    int best_appeal = 0;
    for (int suit = 0; suit < SUITS; suit++) {
        Cards lead = lead_of(position, thumb, position->hands[position->to_move] & SUIT(suit));
        if (!lead) continue;
        int appeal = RUBBISH_BELOW * count(lead) - worth(lead, position->trump);
        if (!position->left) appeal /= count(lead);
        if (thumb.hoards && !beats_all(lead, rest, position->trump)) appeal += ANYTHING;
        if (!beats_all(lead, known, position->trump)) appeal += WORTH_OF_THE_LEAD;
        appeal += random_below(random, thumb.aimless ? 100 * ANYTHING : 3);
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
    if (thumb.hoards) return cheap;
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

Move move_by_thumb(const Position *position, RulesOfThumb thumb, Random *random) {
    return position->table ? answer_by_thumb(position, thumb)
                           : lead_by_thumb(position, thumb, random);
}
