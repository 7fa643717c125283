/* The bridge to Python; _native.pyi describes it. Nothing here or below keeps state between calls,
 * and all long work is done without the GIL. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "playout.h"
#include "selfplay.h"
#include "solver.h"

typedef unsigned long long Bits;

static int refuse(const char *what) {
    PyErr_Format(PyExc_ValueError, "impossible %s", what);
    return 0;
}

static int read_networks(PyObject *object, void *networks) {
    char *bytes;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(object, &bytes, &size) < 0) return 0;
    *(const Network **)networks = (const Network *)bytes;
    return size == NETWORKS * sizeof(Network) || refuse("weights");
}

static int read_moves(PyObject *object, void *result) {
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
    if (!PyArg_ParseTuple(object, "Kiiy#i", &cards, size, kept, &odds, &odds_size,
                          &knowledge->habit_percent[seat]))
        return 0;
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
           seen->to_move >= 0 && seen->to_move < seen->seats && seen->hands[seen->to_move];
}

static int read_knowledge(PyObject *object, void *result) {
    Knowledge *knowledge = memset(result, 0, sizeof(Knowledge));
    Position *seen = &knowledge->seen;
    PyObject *holdings;
    Bits table, shown, hidden, turned;
    int just_passed;
    if (!PyArg_Parse(object, "(iO!KKKKiipippp)", &seen->to_move, &PyTuple_Type, &holdings, &table,
                     &shown, &hidden, &turned, &seen->trump, &knowledge->stock_size, &just_passed,
                     &seen->rules.hand_size, &seen->rules.passing, &knowledge->draw_turned,
                     &seen->rules.lead_limit))
        return 0;
    if (PyTuple_Size(holdings) > MOST_SEATS) return refuse("number of seats");
    seen->seats = (int)PyTuple_Size(holdings);
    seen->table = table & DECK;
    seen->shown = shown;
    seen->just_passed = just_passed;
    knowledge->hidden = hidden & DECK;
    knowledge->turned = turned & DECK;
    for (int seat = 0; seat < seen->seats; seat++)
        if (!read_holding(PyTuple_GetItem(holdings, seat), knowledge, seat)) return 0;
    return is_possible(knowledge) || refuse("position");
}

/* Appends a new reference. On failure the list is released and the result is NULL. */
static PyObject *appended(PyObject *list, PyObject *item) {
    if (list && (!item || PyList_Append(list, item) < 0)) Py_CLEAR(list);
    Py_XDECREF(item);
    return list;
}

static PyObject *pair(uint64_t a, uint64_t b) { return Py_BuildValue("KK", (Bits)a, (Bits)b); }

static PyObject *py_candidates(PyObject *module, PyObject *args) {
    const Network *networks;
    Knowledge knowledge;
    if (!PyArg_ParseTuple(args, "O&O&", read_networks, &networks, read_knowledge, &knowledge))
        return NULL;
    uint8_t stock[DECK_SIZE];
    Random random = 0;
    Position world = deal_world(&knowledge, stock, &random);
    MoveList list;
    list_plausible(&world, &list);
    visit_moves(&world, list_move, &list);
    rank_moves(networks, &world, &list, list.count);

    PyObject *moves = PyList_New(0);
    for (int i = 0; i < list.count; i++)
        moves = appended(moves, pair(list.moves[i].cards, list.moves[i].beaten));
    return moves;
}

static PyObject *py_play_out(PyObject *module, PyObject *args) {
    const Network *networks;
    Knowledge knowledge;
    MoveList list;
    Plan plan;
    Bits seed;
    if (!PyArg_ParseTuple(args, "O&O&O&iiK", read_networks, &networks, read_knowledge, &knowledge,
                          read_moves, &list, &plan.worlds, &plan.turns, &seed))
        return NULL;
    Tally tallies[MOST_LISTED] = {{0, 0}};
    PyThreadState *thread = PyEval_SaveThread();
    play_out(networks, &knowledge, &list, plan, seed, tallies);
    PyEval_RestoreThread(thread);

    PyObject *sums = PyList_New(0);
    for (int i = 0; i < list.count; i++)
        sums = appended(sums, pair(tallies[i].sum, tallies[i].squares));
    return sums;
}

static PyObject *py_solve(PyObject *module, PyObject *args) {
    const Network *networks;
    Knowledge knowledge;
    MoveList line;
    long long work;
    if (!PyArg_ParseTuple(args, "O&O&O&L", read_networks, &networks, read_knowledge, &knowledge,
                          read_moves, &line, &work))
        return NULL;
    uint8_t stock[DECK_SIZE];
    Random random = 0;
    Position world = deal_world(&knowledge, stock, &random);
    for (int i = 0; i < line.count && !is_over(&world); i++) play(&world, line.moves[i]);
    if (world.left || world.playing > 2)
        return PyErr_Format(PyExc_ValueError, "not an open ending");

    Solver solver;
    Move move = {0, 0};
    if (!open_solver(&solver, networks, work)) return PyErr_NoMemory();
    PyThreadState *thread = PyEval_SaveThread();
    Verdict verdict = solve(&solver, &world, knowledge.seen.to_move, work, &move);
    close_solver(&solver);
    PyEval_RestoreThread(thread);
    PyObject *won = verdict == UNSOLVED ? Py_None : verdict == WON ? Py_True : Py_False;
    return Py_BuildValue("ON", won, pair(move.cards, move.beaten));
}

static PyObject *py_trace(PyObject *module, PyObject *args) {
    Knowledge knowledge;
    MoveList line;
    Bits seed;
    if (!PyArg_ParseTuple(args, "O&O&K", read_knowledge, &knowledge, read_moves, &line, &seed))
        return NULL;
    uint8_t stock[DECK_SIZE];
    Random random = seed;
    Position world = deal_world(&knowledge, stock, &random);
    for (int i = 0; i < line.count && !is_over(&world); i++) play(&world, line.moves[i]);

    PyObject *hands = PyList_New(0);
    for (int seat = 0; seat < world.seats; seat++)
        hands = appended(hands, PyLong_FromUnsignedLongLong(world.hands[seat]));
    return Py_BuildValue("NKy#i", hands, (Bits)world.table, (const char *)world.stock,
                         (Py_ssize_t)world.left, world.to_move);
}

static PyObject *py_self_play(PyObject *module, PyObject *args) {
    const Network *learner, *elder;
    int seats, wanted;
    Bits seed;
    if (!PyArg_ParseTuple(args, "O&O&iiK", read_networks, &learner, read_networks, &elder, &seats,
                          &wanted, &seed))
        return NULL;
    if (seats < 2 || seats > MOST_SEATS) return PyErr_Format(PyExc_ValueError, "2 to 6 seats");
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, wanted * (Py_ssize_t)sizeof(Example));
    if (!bytes) return NULL;
    Example *examples = (Example *)PyBytes_AsString(bytes);
    PyThreadState *thread = PyEval_SaveThread();
    self_play(learner, elder, seats, seed, examples, wanted);
    PyEval_RestoreThread(thread);
    return bytes;
}

static PyMethodDef functions[] = {
    {"candidates", py_candidates, METH_VARARGS, NULL},
    {"play_out", py_play_out, METH_VARARGS, NULL},
    {"solve", py_solve, METH_VARARGS, NULL},
    {"trace", py_trace, METH_VARARGS, NULL},
    {"self_play", py_self_play, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_native",
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module &&
        (PyModule_AddIntMacro(module, FEATURES) || PyModule_AddIntMacro(module, NETWORKS) ||
         PyModule_AddIntMacro(module, FIRST_LAYER) || PyModule_AddIntMacro(module, UNIT) ||
         PyModule_AddIntMacro(module, SECOND_LAYER) || PyModule_AddIntMacro(module, CERTAIN)))
        Py_CLEAR(module);
    return module;
}
