#include "worlds.h"

typedef struct {
    uint8_t cards[DECK_SIZE];
    int count;
} Pile;

static int take(Pile *pile, int index) {
    int card = pile->cards[index];
    pile->cards[index] = pile->cards[--pile->count];
    return card;
}

static int take_any(Pile *pile, Random *random) {
    return take(pile, random_below(random, pile->count));
}

static int take_by_odds(Pile *pile, const uint8_t *odds, Random *random) {
    int total = 0, index = 0;
    for (int i = 0; i < pile->count; i++) total += odds[pile->cards[i]];
    int lot = random_below(random, total);
    while (index < pile->count - 1 && (lot -= odds[pile->cards[index]]) >= 0) index++;
    return take(pile, index);
}

/* Drawing one card after another favours the likeliest too little, so each is put back once and
 * drawn again, which brings a hand's chance close to the product of its cards' odds. */
static Cards take_kept(Pile *pile, int kept, const uint8_t *odds, Random *random) {
    uint8_t cards[DECK_SIZE];
    Cards hand = 0;
    for (int i = 0; i < kept; i++) cards[i] = (uint8_t)take_by_odds(pile, odds, random);
    for (int i = 0; i < kept; i++) {
        pile->cards[pile->count++] = cards[i];
        hand |= CARD(take_by_odds(pile, odds, random));
    }
    return hand;
}

/* A hidden trump is that of the turned card, or any of the three if no card is turned. */
static Cards guess_trump(const Knowledge *knowledge, Position *world, Random *random) {
    int spare = count(knowledge->hidden) - knowledge->stock_size;
    for (int seat = 0; seat < world->seats; seat++)
        spare -= knowledge->sizes[seat] - count(world->hands[seat]);
    Cards eligible = spare ? knowledge->hidden & ~SUIT(SPADES) : 0;
    for (int skip = random_below(random, count(eligible)); skip; skip--)
        eligible = but_lowest(eligible);
    world->trump = eligible ? suit_of(eligible) : random_below(random, SPADES);
    return lowest(eligible);
}

Position deal_world(const Knowledge *knowledge, uint8_t *stock, Random *random) {
    Position world = knowledge->seen;
    Cards turned = world.trump == NONE ? guess_trump(knowledge, &world, random) : knowledge->turned;
    Pile pile = {{0}, 0};
    for (Cards rest = knowledge->hidden & ~turned; rest; rest = but_lowest(rest))
        pile.cards[pile.count++] = (uint8_t)number_of(rest);

    for (int seat = 0; seat < world.seats; seat++)
        world.hands[seat] |= take_kept(&pile, knowledge->kept[seat], knowledge->odds[seat], random);
    world.live = world.table;
    world.playing = 0;
    for (int seat = 0; seat < world.seats; seat++) {
        for (int held = count(world.hands[seat]); held < knowledge->sizes[seat]; held++)
            world.hands[seat] |= CARD(take_any(&pile, random));
        world.live |= world.hands[seat];
        world.playing += world.hands[seat] != 0;
    }

    for (world.left = 0; world.left < knowledge->stock_size; world.left++)
        stock[world.left] = (uint8_t)take_any(&pile, random);
    if (turned && knowledge->draw_turned) stock[world.left++] = (uint8_t)number_of(turned);
    for (int i = 0; i < world.left; i++) world.live |= CARD(stock[i]);
    world.shown |= turned;
    world.stock = stock;
    return world;
}
