/* What the loops share. None of them knows Python: each reads arrays, and writes bytes. */
#pragma once
#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The loader picks the widest version that the processor has. That needs glibc's indirect functions. */
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__has_attribute)
#if __has_attribute(target_clones)
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#define PICKS_VECTORS
#endif
#endif
#ifndef VECTORISED
#define VECTORISED
#endif
#define INLINE static inline __attribute__((always_inline))

typedef uint64_t word; /* 64 members of a set, or one digit of a number */
typedef struct {
    const int64_t *at;
    int64_t length;
} Array;

typedef enum { FINISHED, STOPPED, OUT_OF_MEMORY, DECLINED } Ending;

/* One call of a loop. It may leave from any depth, since the job owns all the memory that the loop took. */
typedef struct Job {
    bool (*may_go_on)(struct Job *);
    bool (*read)(struct Job *, const uint8_t **bytes, size_t *length); /* a length of 0 is the end */
    bool (*write)(struct Job *, const void *bytes, size_t length);
    jmp_buf exit;
    Ending ending;
    struct Block *blocks;
    int64_t work;
    const uint8_t *next, *end; /* what was read and is not yet used */
} Job;

typedef void Loop(Job *, const Array *arguments);
Loop sweep, sweep_by_queue, check_lrat, trim_lrat, check_cover, find_cover, count_by_branching, frontier_layer,
    cycle_layer, improve_cover;

Ending run_job(Job *, Loop *, const Array *arguments);
_Noreturn void leave(Job *, Ending);
void *take(Job *, int64_t count, size_t size); /* filled with zeros */
void *enlarge(Job *, void *old, int64_t had, int64_t count, size_t size);
void give_back(Job *, void *);
void emit(Job *, const void *bytes, size_t length);
int refill(Job *);

/* Whatever a loop does not handle is left to its reference in Python. */
INLINE void require(Job *job, bool condition) {
    if (!condition) leave(job, DECLINED);
}

/* Work is counted in simple operations. Every few milliseconds, the deadline and Ctrl-C get their turn. */
INLINE void spend(Job *job, int64_t work) {
    if ((job->work += work) < 1 << 24) return;
    job->work = 0;
    if (!job->may_go_on(job)) leave(job, STOPPED);
}

/* -1 at the end. */
INLINE int next_byte(Job *job) { return job->next != job->end ? *job->next++ : refill(job); }

INLINE int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
INLINE int64_t most(int64_t a, int64_t b) { return a > b ? a : b; }
INLINE int64_t words_for(int64_t bits) { return (bits + 63) / 64; }
INLINE bool has(const word *set, int64_t member) { return set[member >> 6] >> (member & 63) & 1; }
INLINE void add(word *set, int64_t member) { set[member >> 6] |= (word)1 << (member & 63); }
INLINE void drop(word *set, int64_t member) { set[member >> 6] &= ~((word)1 << (member & 63)); }

/* The members from `low` up to, and without, `high`. */
INLINE void add_span(word *set, int64_t low, int64_t high) {
    for (int64_t i = low >> 6; low < high; low = ++i << 6)
        set[i] |= ~(word)0 << (low & 63) & ~(word)0 >> most(0, 64 * (i + 1) - high);
}

INLINE int64_t size_of(const word *set, int64_t words) {
    int64_t size = 0;
    for (int64_t i = 0; i < words; i++) size += __builtin_popcountll(set[i]);
    return size;
}

/* The least member, or -1. */
INLINE int64_t first_of(const word *set, int64_t words) {
    for (int64_t i = 0; i < words; i++)
        if (set[i]) return 64 * i + __builtin_ctzll(set[i]);
    return -1;
}

/* Each word is read once, when its turn comes. To stop early, use `return` or `goto`. */
#define FOR_EACH(member, set, words)                                                                                   \
    for (int64_t member##_word = 0, member; member##_word < (words); member##_word++)                                  \
        for (word member##_left = (set)[member##_word];                                                                \
             member##_left && (member = 64 * member##_word + __builtin_ctzll(member##_left), true);                    \
             member##_left &= member##_left - 1)

/* A list of 32-bit numbers that grows. */
typedef struct {
    int32_t *at;
    int64_t length, room;
} List;

INLINE void append(Job *job, List *list, int32_t number) {
    if (list->length == list->room)
        list->at = enlarge(job, list->at, list->length, list->room = 2 * list->room + 64, sizeof(int32_t));
    list->at[list->length++] = number;
}
