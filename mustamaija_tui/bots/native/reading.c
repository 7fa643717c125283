/* Reading the opponents from their moves, by the Metropolis algorithm: change a little in the deck
 * or in an opponent's habits, and keep the change as often as it explains the moves as well. */
#include <limits.h>

#include "worlds.h"

enum {
    FIRST_STEPS = 300, /* to get away from the arbitrary first story */
    STEPS_PER_WORLD = 8,
    WORLDS_POLLED = 25,
    HOARDER_ONE_IN = 4,
    COLLECTION = 17, /* An opponent with so many cards is taken to be collecting. */
};

/* Likelihoods of one move. None is zero, since players surprise. */
static const double WHIM = 0.02, BY_HABIT = 0.8, AGAINST_HABIT = 0.05;

static double random_share(Random *random) { return random_below(random, 1 << 30) / 0x1p30; }

static void exchange(Reader *reader, Cards a, Cards b) {
    for (uint8_t *card = reader->deck; card < reader->deck + DECK_SIZE; card++)
        if (CARD(*card) & (a | b)) *card ^= (uint8_t)(number_of(a) ^ number_of(b));
}

/* Whether the mover holds these cards. With `mend`, the deck is changed so, if any deck can be. */
static bool holds(Reader *reader, Position *position, Cards cards, bool mend) {
    Cards *hand = &position->hands[position->to_move];
    for (Cards missing = cards & ~*hand; missing; missing = but_lowest(missing)) {
        Cards card = lowest(missing), spare = lowest(*hand & ~position->shown & ~cards);
        if (!mend || !spare || !(card & position->live & ~position->shown)) return false;
        exchange(reader, card, spare);
        for (int seat = 0; seat < position->seats; seat++)
            if (position->hands[seat] & (card | spare)) position->hands[seat] ^= card | spare;
    }
    return true;
}

static Position dealt(const Reader *reader) {
    const Knowledge *knowledge = reader->knowledge;
    Position position = {.shown = reader->turned, .rules = knowledge->seen.rules};
    position.seats = position.playing = knowledge->seen.seats;
    position.trump = knowledge->seen.trump;
    position.to_move = knowledge->first_leader;
    position.live = knowledge->draw_turned ? DECK : DECK & ~reader->turned;
    int in_hands = position.seats * position.rules.hand_size;
    position.stock = reader->deck + in_hands;
    position.left = count(position.live) - in_hands;
    for (int i = 0; i < in_hands; i++) position.hands[i % position.seats] |= CARD(reader->deck[i]);
    return position;
}

/* Plays the history from the deck. Returns whether that leads to what the player sees now. */
static bool replay(Reader *reader, Story *story, bool mend) {
    const Knowledge *knowledge = reader->knowledge;
    const Position *seen = &knowledge->seen;
    Position *now = &story->now;
    *now = dealt(reader);
    story->count = 0;
    for (int i = 0; i < knowledge->moves; i++) {
        Move move = knowledge->history[i];
        if (!holds(reader, now, move.cards, mend) || move.beaten & ~now->table) return false;
        if (now->to_move != seen->to_move && knowledge->moves - i <= MOVES_READ * seen->seats)
            story->moves[story->count++] = (Evidence){*now, move};
        play(now, move);
        if (is_over(now)) return false;
    }
    bool fits = now->to_move == seen->to_move && now->table == seen->table &&
                holds(reader, now, seen->hands[seen->to_move], mend);
    for (int seat = 0; seat < seen->seats; seat++)
        fits &= count(now->hands[seat]) == knowledge->sizes[seat];
    return fits && (now->live & ~now->shown & ~now->hands[now->to_move]) == knowledge->hidden;
}

/* How often a good player makes each move. One that is a `shrug` behind the best is made a
 * sixteenth as often. Good players differ more as the pile runs out. Returns the total. */
static double weigh_moves(const Player *equal, const Position *position, const MoveList *list,
                          double *weights) {
    int odds[MOST_LISTED] = {0}, best = INT_MIN, shrug = UNIT / 4 + UNIT / (1 + position->left);
    double total = 0;
    if (list->count > 1) judge_moves(equal, position, list, odds);
    for (int i = 0; i < list->count; i++) best = odds[i] > best ? odds[i] : best;
    for (int i = 0; i < list->count; i++) {
        double shortfall = 1 + ((double)best - odds[i]) / shrug;
        total += weights[i] = 1 / (shortfall * shortfall * shortfall * shortfall);
    }
    return total;
}

Move likely_move(const Player *equal, const Position *position, Random *random) {
    MoveList list;
    double weights[MOST_LISTED];
    list_choices(equal, position, false, &list);
    double lot = weigh_moves(equal, position, &list, weights) * random_share(random);
    int chosen = list.count - 1;
    while (chosen && (lot -= weights[chosen]) >= 0) chosen--;
    return list.moves[chosen];
}

static double likelihood_by_network(const Player *equal, const Evidence *evidence) {
    MoveList list;
    double weights[MOST_LISTED], chosen = 0;
    list_choices(equal, &evidence->before, false, &list);
    list_move(&list, evidence->move);
    double total = weigh_moves(equal, &evidence->before, &list, weights);
    for (int i = 0; i < list.count; i++)
        if (same_move(list.moves[i], evidence->move)) chosen = weights[i];
    return WHIM + (1 - WHIM) * chosen / total;
}

/* Takes the story in place of the present one, as often as it explains the moves as well. */
static bool accept(Reader *reader, Story *story) {
    double by_network[MOST_SEATS] = {1, 1, 1, 1, 1, 1}, by_thumb[MOST_SEATS] = {1, 1, 1, 1, 1, 1};
    for (int i = 0; i < story->count; i++) {
        Evidence *each = &story->moves[i], *old = &reader->story.moves[i];
        int seat = each->before.to_move;
        bool unchanged = each->before.hands[seat] == old->before.hands[seat];
        each->by_network =
            unchanged ? old->by_network : likelihood_by_network(&reader->equal, each);
        by_network[seat] *= each->by_network;
        Random luck = story->opponents[seat].luck + (Random)i;
        Move usual = move_by_thumb(&each->before, story->opponents[seat].thumb, &luck);
        by_thumb[seat] *= same_move(usual, each->move) ? BY_HABIT : AGAINST_HABIT;
    }
    story->likelihood = 1;
    for (int seat = 0; seat < MOST_SEATS; seat++) {
        story->likelihood *= by_network[seat] + by_thumb[seat];
        story->opponents[seat].is_equal = by_network[seat] / (by_network[seat] + by_thumb[seat]);
    }
    bool accepted = story->likelihood > random_share(&reader->random) * reader->story.likelihood;
    if (accepted) reader->story = *story;
    return accepted;
}

static Opponent random_opponent(Reader *reader) {
    Random *random = &reader->random;
    bool hoards = reader->knowledge->seen.seats == 2 && !random_below(random, HOARDER_ONE_IN);
    RulesOfThumb thumb = hoards ? random_hoarder(random) : random_rules_of_thumb(random);
    return (Opponent){thumb, random_bits(random)};
}

static void walk(Reader *reader, int steps) {
    Random *random = &reader->random;
    Cards hidden = reader->knowledge->hidden;
    for (int step = 0; step < steps; step++) {
        Story trial = reader->story;
        trial.opponents[step % reader->knowledge->seen.seats] = random_opponent(reader);
        accept(reader, &trial);
        if (!reader->movable) continue;
        trial = reader->story;
        Cards a = random_card(random, random_below(random, 4) ? hidden : reader->movable);
        Cards b = random_card(random, reader->movable);
        exchange(reader, a, b);
        if (!replay(reader, &trial, false) || !accept(reader, &trial)) exchange(reader, a, b);
    }
}

void start_reading(Reader *reader, const Player *player, const Knowledge *knowledge,
                   Random random) {
    const Position *seen = &knowledge->seen;
    bool collects = seen->seats == 2 && knowledge->sizes[!seen->to_move] >= COLLECTION;
    Player equal = {player->networks, !collects, player->ordinary ? EQUALS : ANYBODY};
    *reader = (Reader){knowledge, equal, .random = random};
    /* The turned card is the only one that can be known without ever having been played. */
    Cards unplayed = seen->shown;
    for (int i = 0; i < knowledge->moves; i++) unplayed &= ~knowledge->history[i].cards;
    reader->turned = lowest(unplayed);
    for (int card = 0; card < DECK_SIZE; card++) reader->deck[card] = (uint8_t)card;
    if (reader->turned) exchange(reader, reader->turned, CARD(DECK_SIZE - 1));

    /* No deck fits a game that began from a set position, and then nothing is read. */
    Story first = {0};
    bool fits = seen->trump != NONE && replay(reader, &first, true);
    for (Cards rest = knowledge->hidden; fits && rest; rest = but_lowest(rest))
        exchange(reader, lowest(rest), random_card(&reader->random, rest));
    if (!fits || !replay(reader, &first, false)) first.count = 0;
    for (Evidence *each = first.moves; knowledge->hidden && each < first.moves + first.count;
         each++)
        reader->movable |= knowledge->hidden | (each->move.cards & ~each->before.shown);
    for (int seat = 0; seat < MOST_SEATS; seat++) first.opponents[seat] = random_opponent(reader);
    accept(reader, &first);
    walk(reader, knowledge->moves ? FIRST_STEPS : 0);
}

World next_world(Reader *reader, uint8_t *stock) {
    Knowledge guessed = *reader->knowledge;
    walk(reader, STEPS_PER_WORLD);
    for (int seat = 0; reader->movable && seat < MOST_SEATS; seat++)
        guessed.hidden &= ~(guessed.seen.hands[seat] = reader->story.now.hands[seat]);
    World world = {deal_world(&guessed, stock, &reader->random)};
    int equals = 0, thumbs = 0, others = guessed.seen.seats - 1;
    for (int seat = 0; seat <= others; seat++) {
        if (seat == guessed.seen.to_move) continue;
        Opponent opponent = reader->story.opponents[seat];
        bool equal = random_share(&reader->random) < opponent.is_equal;
        bool solves = equal || !random_below(&reader->random, 3);
        world.seats[seat] = (Seat){equal ? reader->equal : (Player){0}, opponent.thumb, solves};
        equals += equal && reader->equal.ordinary;
        thumbs += !equal && !opponent.thumb.hoards_from;
    }
    world.rivals = equals == others ? EQUALS : thumbs == others ? THUMBS : ANYBODY;
    return world;
}

Rivals read_rivals(const Player *player, const Knowledge *knowledge, Random random) {
    Reader reader;
    uint8_t stock[DECK_SIZE];
    int votes[] = {[ANYBODY] = 0, [EQUALS] = 0, [THUMBS] = 0};
    start_reading(&reader, player, knowledge, random);
    for (int i = 0; i < WORLDS_POLLED; i++) votes[next_world(&reader, stock).rivals]++;
    Rivals likelier = votes[EQUALS] >= votes[THUMBS] ? EQUALS : THUMBS;
    return 2 * votes[likelier] > WORLDS_POLLED ? likelier : ANYBODY;
}
