/* Python values as C structures: converters for PyArg_ParseTuple's "O&". */
#ifndef ARGUMENTS_H
#define ARGUMENTS_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "network.h"
#include "worlds.h"

typedef unsigned long long Bits; /* what the format "K" stands for */

int read_player(PyObject *tuple, void *player);
int read_moves(PyObject *list, void *move_list);
int read_knowledge(PyObject *tuple, void *knowledge);

#endif
