/* The twin of `counting.branching.count`, for one case. The names are those of its `Masks`, indexed from 0. */
#include "core.h"

typedef unsigned __int128 Total; /* a leaf adds less than 2^16, so no run can fill it */

typedef struct {
    Job *job;
    int64_t words, clause_words, spare, widest;
    const word *compatible, *unmet, *clauses;
    const int64_t *room;
    Total total;
} Counter;

/* Counts the ways that need no further branching, and says whether that was all. */
INLINE bool is_leaf(Counter *counter, word *free, int64_t left, int64_t words, int64_t clause_words) {
    const word *waiting = free + words;
    counter->total += left <= counter->spare && first_of(waiting, clause_words) < 0;
    if (left != 1) return !left;
    FOR_EACH(clause, waiting, clause_words) {
        word any = 0;
        for (int64_t i = 0; i < words; i++) any |= free[i] &= counter->clauses[clause * words + i];
        if (!any) return true;
    }
    counter->total += size_of(free, words);
    return true;
}

/* A case is its free variables, its waiting clauses and its options, one after another. The next case follows it. */
INLINE void ways(Counter *counter, word *free, int64_t left, int64_t words, int64_t clause_words,
                 void deeper(Counter *, word *, int64_t)) {
    word *waiting = free + words, *options = waiting + clause_words, *next = options + words;
    int64_t clause = first_of(waiting, clause_words), needed = clause < 0 ? left - counter->spare : 0;
    const int64_t unmet = size_of(waiting, clause_words), leaf_work = left == 2 ? unmet * words / 16 : 0;
    if (unmet > left * counter->widest) return;
    for (int64_t i = 0; i < words; i++) options[i] = free[i] & (clause < 0 ? ~(word)0 : counter->clauses[clause * words + i]);
    FOR_EACH(pick, options, words) {
        if (counter->room[pick] < needed) return;
        drop(free, pick);
        for (int64_t i = 0; i < words; i++) next[i] = free[i] & counter->compatible[pick * words + i];
        for (int64_t i = 0; i < clause_words; i++) next[words + i] = waiting[i] & counter->unmet[pick * clause_words + i];
        spend(counter->job, 4 * (words + clause_words) + 10 + leaf_work);
        if (!is_leaf(counter, next, left - 1, words, clause_words)) deeper(counter, next, left - 1);
    }
}

VECTORISED static void count(Counter *counter, word *free, int64_t left) {
    if (counter->words == 4 && !counter->clause_words) ways(counter, free, left, 4, 0, count); /* unrolled */
    else if (counter->words == 4 && counter->clause_words == 4) ways(counter, free, left, 4, 4, count);
    else ways(counter, free, left, counter->words, counter->clause_words, count);
}

/* Arguments: (words of variables, words of clauses, spare, widest, left), the masks `compatible`, `unmet` and `clauses`,
   `room`, and the case's free variables and waiting clauses. Writes the ways, in two words. */
void count_by_branching(Job *job, const Array *arguments) {
    const int64_t *header = arguments[0].at, left = header[4];
    Counter counter = {job, header[0], header[1], header[2], header[3], (const word *)arguments[1].at,
                       (const word *)arguments[2].at, (const word *)arguments[3].at, arguments[4].at, 0};
    word *cases = take(job, (left + 1) * (2 * header[0] + header[1]), sizeof(word));
    memcpy(cases, arguments[5].at, (header[0] + header[1]) * sizeof(word));
    if (!is_leaf(&counter, cases, left, header[0], header[1])) count(&counter, cases, left);
    emit(job, &counter.total, sizeof counter.total);
}
