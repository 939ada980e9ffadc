/* Trimming a solver's proof to the lemmas that the empty clause needs. Not trusted: the checker reads the result. */
#include "lrat.h"

#define CHUNK (1 << 20)

typedef struct {
    const int32_t *numbers; /* of a lemma: how many literals and hints it has, and then those */
    int32_t last_use, name;
} Entry;

typedef struct {
    Job *job;
    char *text;
    int64_t length;
} Output;

INLINE void put(Output *output, int32_t number, const char *after) {
    char digits[12], *to = output->text + output->length;
    int count = 0;
    if (number < 0) *to++ = '-', number = -number;
    do digits[count++] = '0' + number % 10;
    while (number /= 10);
    while (count) *to++ = digits[--count];
    while (*after) *to++ = *after++;
    if ((output->length = to - output->text) < CHUNK) return;
    emit(output->job, output->text, output->length);
    output->length = 0;
}

/* Up to the empty clause, whose id is returned. Ids have to ascend, and hints to come before their lemma. */
static int32_t read_lemmas(Job *job, int64_t inputs, Entry **entries) {
    int64_t room = 0, free = 0, last = 0, count = 0;
    int32_t *store = NULL;
    for (Line line = {0}; read_line(job, &line, INT32_MAX);) {
        if (line.is_deletion) continue;
        require(job, line.id > last && line.id <= inputs + 4 * ++count + CHUNK);
        if ((last = line.id) >= room) {
            *entries = enlarge(job, *entries, room, 2 * last, sizeof(Entry));
            room = 2 * last;
        }
        int64_t length = 2 + line.literal_count + line.hint_count;
        if (length > free) store = take(job, free = most(length, CHUNK), sizeof(int32_t));
        store[0] = line.literal_count, store[1] = line.hint_count;
        memcpy(store + 2, line.literals, 4 * line.literal_count);
        memcpy(store + 2 + line.literal_count, line.hints, 4 * line.hint_count);
        for (int64_t i = 0; i < line.hint_count; i++) require(job, line.hints[i] > 0 && line.hints[i] < last);
        (*entries)[last].numbers = store;
        store += length, free -= length;
        if (!line.literal_count) return last;
    }
    leave(job, DECLINED);
}

/* Argument: (the number of input clauses). Reads the solver's text, and writes what `sat._trimmed` does. */
void trim_lrat(Job *job, const Array *arguments) {
    Entry *entries = NULL;
    int32_t inputs = arguments[0].at[0], last = read_lemmas(job, inputs, &entries), names = 0;
    entries[last].last_use = last;
    for (int32_t id = last; id; id--) {
        const int32_t *lemma = entries[id].numbers;
        for (int32_t i = 0; lemma && entries[id].last_use && i < lemma[1]; i++)
            if (!entries[lemma[2 + lemma[0] + i]].last_use) entries[lemma[2 + lemma[0] + i]].last_use = id;
        spend(job, lemma ? lemma[1] : 1);
    }
    for (int32_t id = 1; id < last && names < inputs; id++)
        if (!entries[id].numbers) entries[id].name = ++names;
    names = inputs;
    Output output = {job, take(job, CHUNK + 32, 1), 0};
    for (int32_t id = 1; id <= last; id++) {
        const int32_t *lemma = entries[id].numbers;
        if (!lemma || !entries[id].last_use) continue;
        const int32_t *hints = lemma + 2 + lemma[0];
        put(&output, entries[id].name = ++names, " ");
        for (int32_t i = 0; i < lemma[0]; i++) put(&output, lemma[2 + i], " ");
        put(&output, 0, " ");
        for (int32_t i = 0; i < lemma[1]; i++) {
            require(job, entries[hints[i]].name);
            put(&output, entries[hints[i]].name, " ");
        }
        put(&output, 0, "\n");
        int32_t spent = 0;
        for (int32_t i = 0; i < lemma[1] && id < last; i++) {
            Entry *hint = entries + hints[i];
            if (!hint->numbers || hint->last_use != id) continue;
            if (!spent++) put(&output, names, " d ");
            put(&output, hint->name, " ");
            hint->last_use = -1;
        }
        if (spent) put(&output, 0, "\n");
        spend(job, 20 * (lemma[0] + lemma[1]));
    }
    emit(job, output.text, output.length);
}
