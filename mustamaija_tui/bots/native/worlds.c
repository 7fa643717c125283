#include "worlds.h"

typedef struct {
    uint8_t cards[DECK_SIZE];
    int count;
} Pile;

static int take_any(Pile *pile, Random *random) {
    int index = random_below(random, pile->count), card = pile->cards[index];
    pile->cards[index] = pile->cards[--pile->count];
    return card;
}

/* A hidden trump is that of the turned card, or any of the three if no card is turned. */
static Cards guess_trump(const Knowledge *knowledge, Position *world, Random *random) {
    int spare = count(knowledge->hidden) - knowledge->stock_size;
    for (int seat = 0; seat < world->seats; seat++)
        spare -= knowledge->sizes[seat] - count(world->hands[seat]);
    Cards turned = random_card(random, spare ? knowledge->hidden & ~SUIT(SPADES) : 0);
    world->trump = turned ? suit_of(turned) : random_below(random, SPADES);
    return turned;
}

Position deal_world(const Knowledge *knowledge, uint8_t *stock, Random *random) {
    Position world = knowledge->seen;
    Cards turned = world.trump == NONE ? guess_trump(knowledge, &world, random) : knowledge->turned;
    Pile pile = {{0}, 0};
    for (Cards rest = knowledge->hidden & ~turned; rest; rest = but_lowest(rest))
        pile.cards[pile.count++] = (uint8_t)number_of(rest);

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
