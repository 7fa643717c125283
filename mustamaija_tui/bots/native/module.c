/* The bridge to Python; _native.pyi describes it. Nothing here or below keeps state between calls,
 * and all long work is done without the GIL. */
#include "arguments.h"
#include "playout.h"
#include "selfplay.h"
#include "solver.h"
#include "style.h"

/* Appends a new reference. On failure the list is released and the result is NULL. */
static PyObject *appended(PyObject *list, PyObject *item) {
    if (list && (!item || PyList_Append(list, item) < 0)) Py_CLEAR(list);
    Py_XDECREF(item);
    return list;
}

static PyObject *pair(uint64_t a, uint64_t b) { return Py_BuildValue("KK", (Bits)a, (Bits)b); }

static Position world_after(const Knowledge *knowledge, const MoveList *line, uint8_t *stock,
                            Random random) {
    Position world = deal_world(knowledge, stock, &random);
    for (int i = 0; i < line->count && !is_over(&world); i++) play(&world, line->moves[i]);
    return world;
}

static PyObject *py_plays(PyObject *module, PyObject *args) {
    Player player;
    Knowledge knowledge;
    int every;
    if (!PyArg_ParseTuple(args, "O&O&p", read_player, &player, read_knowledge, &knowledge, &every))
        return NULL;
    uint8_t stock[DECK_SIZE];
    Random random = 0;
    Position world = deal_world(&knowledge, stock, &random);
    MoveList list;
    list_plausible(&world, &list);
    if (every) visit_moves(&world, list_move, &list);
    if (player.ordinary) keep_ordinary(&world, &list);

    PyObject *moves = PyList_New(0);
    for (int i = 0; i < list.count; i++)
        moves = appended(moves, pair(list.moves[i].cards, list.moves[i].beaten));
    return moves;
}

static PyObject *py_judge(PyObject *module, PyObject *args) {
    Player player;
    Knowledge knowledge;
    MoveList list;
    if (!PyArg_ParseTuple(args, "O&O&O&", read_player, &player, read_knowledge, &knowledge,
                          read_moves, &list))
        return NULL;
    uint8_t stock[DECK_SIZE];
    Random random = 0;
    Position world = deal_world(&knowledge, stock, &random);

    PyObject *chances = PyList_New(0);
    for (int i = 0; i < list.count; i++)
        chances = appended(chances, PyLong_FromLong(judge_move(&player, &world, list.moves[i])));
    return chances;
}

static PyObject *py_play_out(PyObject *module, PyObject *args) {
    Player player;
    Knowledge knowledge;
    MoveList list;
    Plan plan;
    Bits seed;
    if (!PyArg_ParseTuple(args, "O&O&O&iiK", read_player, &player, read_knowledge, &knowledge,
                          read_moves, &list, &plan.worlds, &plan.turns, &seed))
        return NULL;
    Tally tallies[MOST_LISTED] = {{0, 0}};
    PyThreadState *thread = PyEval_SaveThread();
    bool done = play_out(&player, &knowledge, &list, plan, seed, tallies);
    PyEval_RestoreThread(thread);
    if (!done) return PyErr_NoMemory();

    PyObject *sums = PyList_New(0);
    for (int i = 0; i < list.count; i++)
        sums = appended(sums, pair(tallies[i].sum, tallies[i].squares));
    return sums;
}

static PyObject *py_solve(PyObject *module, PyObject *args) {
    Player player;
    Knowledge knowledge;
    MoveList line;
    long long work;
    if (!PyArg_ParseTuple(args, "O&O&O&L", read_player, &player, read_knowledge, &knowledge,
                          read_moves, &line, &work))
        return NULL;
    uint8_t stock[DECK_SIZE];
    Position world = world_after(&knowledge, &line, stock, 0);
    if (world.left || world.playing > 2)
        return PyErr_Format(PyExc_ValueError, "not an open ending");

    Solver solver;
    Move move = {0, 0};
    if (!open_solver(&solver, &player, work)) return PyErr_NoMemory();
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
    Position world = world_after(&knowledge, &line, stock, seed);

    PyObject *hands = PyList_New(0);
    for (int seat = 0; seat < world.seats; seat++)
        hands = appended(hands, PyLong_FromUnsignedLongLong(world.hands[seat]));
    return Py_BuildValue("NKy#i", hands, (Bits)world.table, (const char *)world.stock,
                         (Py_ssize_t)world.left, world.to_move);
}

static PyObject *py_self_play(PyObject *module, PyObject *args) {
    Company company;
    int seats, wanted;
    Bits seed;
    if (!PyArg_ParseTuple(args, "O&O&O&iiK", read_player, &company.learner, read_player,
                          &company.elder, read_player, &company.collector, &seats, &wanted, &seed))
        return NULL;
    if (seats < 2 || seats > MOST_SEATS) return PyErr_Format(PyExc_ValueError, "2 to 6 seats");
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, wanted * (Py_ssize_t)sizeof(Example));
    if (!bytes) return NULL;
    Example *examples = (Example *)PyBytes_AsString(bytes);
    PyThreadState *thread = PyEval_SaveThread();
    self_play(&company, seats, seed, examples, wanted);
    PyEval_RestoreThread(thread);
    return bytes;
}

static PyMethodDef functions[] = {
    {"plays", py_plays, METH_VARARGS, NULL},
    {"judge", py_judge, METH_VARARGS, NULL},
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
