/* The twin of the kernel's LRAT checker. It accepts or declines: why a proof is rejected is the reference's to say. */
#include "lrat.h"

typedef struct {
    int32_t length, literals[];
} Clause;

typedef struct {
    Job *job;
    Clause **clauses; /* by id */
    int64_t room, added, variables;
    uint64_t *falsified, now; /* a literal is false if its entry is `now` */
} Checker;

static Clause *new_clause(Checker *checker, int64_t id, int64_t length) {
    require(checker->job, id <= 2 * ++checker->added + (1 << 16)); /* the table stays in proportion to the proof */
    if (id >= checker->room) {
        checker->clauses = enlarge(checker->job, checker->clauses, checker->room, 2 * id, sizeof(Clause *));
        checker->room = 2 * id;
    }
    require(checker->job, !checker->clauses[id]);
    Clause *clause = checker->clauses[id] = take(checker->job, length + 1, sizeof(int32_t));
    clause->length = length;
    return clause;
}

static void load(Checker *checker, Array clauses) {
    for (int64_t start = 0, end; start < clauses.length; start = end + 1) {
        for (end = start; clauses.at[end];) end++;
        Clause *clause = new_clause(checker, checker->added + 1, end - start);
        for (int64_t i = start; i < end; i++) {
            clause->literals[i - start] = clauses.at[i];
            checker->variables = most(checker->variables, most(clauses.at[i], -clauses.at[i]));
        }
    }
}

INLINE Clause *named(Checker *checker, int32_t id) {
    require(checker->job, id > 0 && id < checker->room && checker->clauses[id]);
    return checker->clauses[id];
}

/* With the lemma's literals false, each hint leaves one literal open, which is then true, until a hint is false. */
static void propagate(Checker *checker, const Line *line) {
    uint64_t *falsified = checker->falsified, now = ++checker->now;
    for (int64_t i = 0; i < line->literal_count; i++) {
        require(checker->job, line->literals[i] >= -checker->variables && line->literals[i] <= checker->variables);
        falsified[line->literals[i]] = now;
    }
    for (int64_t i = 0; i < line->hint_count; i++) __builtin_prefetch(named(checker, line->hints[i]));
    for (int64_t i = 0; i < line->hint_count; i++) {
        const Clause *hint = checker->clauses[line->hints[i]];
        int32_t open = 0, unit = 0;
        for (int32_t j = 0; j < hint->length; j++)
            if (falsified[hint->literals[j]] != now) open++, unit = hint->literals[j];
        spend(checker->job, hint->length);
        if (!open) return;
        require(checker->job, open == 1);
        falsified[-unit] = now;
    }
    leave(checker->job, DECLINED);
}

/* Arguments: (the most numbers in a line, the most live literals), and the formula in two parts, with a 0 after each
   clause. Reads the proof, and finishes only at the empty clause. */
void check_lrat(Job *job, const Array *arguments) {
    Checker checker = {.job = job};
    load(&checker, arguments[1]);
    load(&checker, arguments[2]);
    checker.falsified = (uint64_t *)take(job, 2 * checker.variables + 1, sizeof(uint64_t)) + checker.variables;
    const int64_t last_id = checker.added + arguments[0].at[1]; /* the table has room for forgotten clauses too */
    int64_t live = 0;
    for (Line line = {0}; read_line(job, &line, arguments[0].at[0]);) {
        if (line.is_deletion) {
            for (int64_t i = 0; i < line.hint_count; i++) {
                live -= named(&checker, line.hints[i])->length + 8;
                give_back(job, checker.clauses[line.hints[i]]);
                checker.clauses[line.hints[i]] = NULL;
            }
            continue;
        }
        propagate(&checker, &line);
        if (!line.literal_count) return;
        require(job, line.id <= last_id);
        memcpy(new_clause(&checker, line.id, line.literal_count)->literals, line.literals, 4 * line.literal_count);
        require(job, (live += line.literal_count + 8) <= arguments[0].at[1]);
    }
    leave(job, DECLINED);
}
