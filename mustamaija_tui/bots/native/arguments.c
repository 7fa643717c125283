#include "arguments.h"

#include <string.h>

static int refuse(const char *what) {
    PyErr_Format(PyExc_ValueError, "impossible %s", what);
    return 0;
}

int read_player(PyObject *object, void *result) {
    Player *player = result;
    const char *weights;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(object, "y#pp", &weights, &size, &player->ordinary,
                          &player->among_equals))
        return 0;
    player->networks = (const Network *)weights;
    return size == NETWORKS * sizeof(Network) || refuse("weights");
}

int read_moves(PyObject *object, void *result) {
    MoveList *list = result;
    Py_ssize_t size = PyList_Size(object);
    if (size < 0 || size > MOST_LISTED) return refuse("list of moves");
    for (list->count = 0; list->count < size; list->count++) {
        Bits cards, beaten;
        if (!PyArg_Parse(PyList_GetItem(object, list->count), "(KK)", &cards, &beaten)) return 0;
        list->moves[list->count] = (Move){cards & DECK, beaten & DECK};
    }
    return 1;
}

static int read_holding(PyObject *object, Knowledge *knowledge, int seat) {
    Bits cards;
    const char *odds;
    Py_ssize_t odds_size;
    int *size = &knowledge->sizes[seat], *kept = &knowledge->kept[seat];
    if (!PyArg_ParseTuple(object, "Kiiy#", &cards, size, kept, &odds, &odds_size)) return 0;
    if (odds_size != DECK_SIZE || *kept < 0 || *kept > *size - count(cards)) return refuse("hand");
    memcpy(knowledge->odds[seat], odds, DECK_SIZE);
    knowledge->seen.hands[seat] = cards & DECK;
    return 1;
}

/* A view that a bot writer has made up must not be able to crash the interpreter. */
static bool is_possible(const Knowledge *knowledge) {
    const Position *seen = &knowledge->seen;
    Cards all = knowledge->hidden | knowledge->turned | seen->table;
    int total = count(knowledge->hidden) + count(knowledge->turned) + count(seen->table);
    int playing = 0;
    int64_t unplaced = knowledge->stock_size;
    for (int seat = 0; seat < seen->seats; seat++) {
        all |= seen->hands[seat];
        total += count(seen->hands[seat]);
        unplaced += knowledge->sizes[seat] - count(seen->hands[seat]);
        playing += knowledge->sizes[seat] > 0;
    }
    return total == count(all) && playing >= 2 && knowledge->stock_size >= 0 &&
           unplaced <= count(knowledge->hidden) && seen->trump >= NONE && seen->trump < SPADES &&
           seen->rules.most_led > 0 && seen->to_move >= 0 && seen->to_move < seen->seats &&
           seen->hands[seen->to_move];
}

int read_knowledge(PyObject *object, void *result) {
    Knowledge *knowledge = memset(result, 0, sizeof(Knowledge));
    Position *seen = &knowledge->seen;
    PyObject *holdings;
    Bits table, shown, hidden, turned;
    if (!PyArg_Parse(object, "(iO!KKKKiiipppi)", &seen->to_move, &PyTuple_Type, &holdings, &table,
                     &shown, &hidden, &turned, &seen->trump, &knowledge->stock_size,
                     &seen->rules.hand_size, &seen->rules.passing, &knowledge->draw_turned,
                     &seen->rules.lead_limit, &seen->rules.most_led))
        return 0;
    if (PyTuple_Size(holdings) > MOST_SEATS) return refuse("number of seats");
    seen->seats = (int)PyTuple_Size(holdings);
    seen->table = table & DECK;
    seen->shown = shown;
    knowledge->hidden = hidden & DECK;
    knowledge->turned = turned & DECK;
    for (int seat = 0; seat < seen->seats; seat++)
        if (!read_holding(PyTuple_GetItem(holdings, seat), knowledge, seat)) return 0;
    return is_possible(knowledge) || refuse("position");
}
