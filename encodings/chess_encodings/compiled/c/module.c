/* The Python module `_core`. A loop runs without the interpreter's lock, so threads can use all cores. */
#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x030b0000
#include <Python.h>

#include "core.h"

#define MOST_ARRAYS 8
#define LOOP(name, arrays) {#name, name, arrays}

static const struct {
    const char *name;
    Loop *loop;
    Py_ssize_t arrays;
} LOOPS[] = {LOOP(sweep, 5),       LOOP(sweep_by_queue, 4),     LOOP(check_lrat, 3),
             LOOP(trim_lrat, 1),   LOOP(check_cover, 2),        LOOP(find_cover, 3),
             LOOP(cycle_layer, 4), LOOP(count_by_branching, 6), LOOP(frontier_layer, 4),
             LOOP(improve_cover, 6)};

typedef struct {
    Job job;
    PyThreadState *thread;
    PyObject *tick, *read, *write, *chunk;
} Call;

static bool may_go_on(Job *job) {
    Call *call = (Call *)job;
    PyEval_RestoreThread(call->thread);
    PyObject *result = PyErr_CheckSignals() ? NULL : PyObject_CallNoArgs(call->tick);
    Py_XDECREF(result);
    call->thread = PyEval_SaveThread();
    return result != NULL;
}

static bool read_chunk(Job *job, const uint8_t **bytes, size_t *length) {
    Call *call = (Call *)job;
    PyEval_RestoreThread(call->thread);
    Py_XDECREF(call->chunk);
    call->chunk = PyObject_CallNoArgs(call->read);
    Py_ssize_t size = 0;
    bool is_read = call->chunk && !PyBytes_AsStringAndSize(call->chunk, (char **)bytes, &size);
    *length = size;
    call->thread = PyEval_SaveThread();
    return is_read;
}

static bool write_chunk(Job *job, const void *bytes, size_t length) {
    Call *call = (Call *)job;
    PyEval_RestoreThread(call->thread);
    PyObject *result = PyObject_CallFunction(call->write, "y#", length ? bytes : "", (Py_ssize_t)length);
    Py_XDECREF(result);
    call->thread = PyEval_SaveThread();
    return result != NULL;
}

static PyObject *run(PyObject *module, PyObject *args) {
    (void)module;
    Call call = {.job = {.may_go_on = may_go_on, .read = read_chunk, .write = write_chunk}};
    const char *name;
    PyObject *given;
    if (!PyArg_ParseTuple(args, "sO!OOO", &name, &PyTuple_Type, &given, &call.tick, &call.read, &call.write))
        return NULL;
    Loop *loop = NULL;
    for (size_t i = 0; i < sizeof LOOPS / sizeof *LOOPS; i++)
        if (!strcmp(LOOPS[i].name, name) && LOOPS[i].arrays == PyTuple_Size(given)) loop = LOOPS[i].loop;
    if (!loop) return PyErr_Format(PyExc_TypeError, "the compiled core has no such loop as %s: install again", name);
    Array arrays[MOST_ARRAYS];
    for (Py_ssize_t i = 0, size; i < PyTuple_Size(given); i++) { /* bytes cannot change, and are aligned */
        char *bytes;
        if (PyBytes_AsStringAndSize(PyTuple_GetItem(given, i), &bytes, &size)) return NULL;
        arrays[i] = (Array){(const int64_t *)bytes, size / 8};
    }
    call.thread = PyEval_SaveThread();
    Ending ending = run_job(&call.job, loop, arrays);
    PyEval_RestoreThread(call.thread);
    Py_XDECREF(call.chunk);
    if (ending == OUT_OF_MEMORY) return PyErr_NoMemory();
    return ending == STOPPED ? NULL : PyBool_FromLong(ending == FINISHED);
}

static PyObject *instructions(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
#ifdef PICKS_VECTORS
    if (__builtin_cpu_supports("avx512f")) return PyUnicode_FromString("AVX-512");
    if (__builtin_cpu_supports("avx2")) return PyUnicode_FromString("AVX2");
#endif
    return PyUnicode_FromString("baseline");
}

static PyMethodDef METHODS[] = {{"run", run, METH_VARARGS, NULL}, {"instructions", instructions, METH_NOARGS, NULL}, {0}};
static PyModuleDef MODULE = {PyModuleDef_HEAD_INIT, .m_name = "_core", .m_methods = METHODS};

PyMODINIT_FUNC PyInit__core(void) { return PyModuleDef_Init(&MODULE); }
