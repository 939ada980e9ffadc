/* Breadth-first search, on whole sets of cells or one cell at a time. `sweeps.py` writes the programs. */
#include "core.h"

enum { FRONTIER, ARRIVALS }; /* the first two registers */
#define LEAST_BAND 512       /* words */
#define LONG_PERIOD 4096     /* cells: such a band needs no mask */
#define KEPT_BANDS (1 << 23) /* words, in all */

/* A set. It is empty outside the words from `low` up to `high`, and has an empty word beyond each end. */
typedef struct {
    word *at;
    int64_t low, high;
} Register;

/* The cells whose index, modulo `period`, is from `low` up to `high`. Its words repeat. */
typedef struct {
    int64_t period, low, high;
} Band;

/* The target gains the source's cells, moved by `shift`, that land in the band. With no source, it is emptied. */
typedef struct {
    int64_t target, source, shift, band;
} Instruction;

/* What a search leaves behind: the cells at each distance, counted and, if there are `planes`, as binary digits. */
typedef struct {
    int64_t words, *counts, room, levels;
    word *planes[32];
    bool has_planes;
} Record;

typedef struct {
    Job *job;
    int64_t cells, words, kept;
    Register *registers;
    const Band *bands;
    word **masks, *scratch, *seen;
} Machine;

static word *empty_set(Job *job, int64_t words) {
    word *set = (word *)take(job, words + 10, sizeof(word)) + 1;
    return set + (-(uintptr_t)set & 63) / sizeof(word); /* on a cache line */
}

static void note_level(Job *job, Record *record, int64_t distance, int64_t count) {
    if (distance == record->room)
        record->counts = enlarge(job, record->counts, distance, record->room = 2 * distance + 64, sizeof(int64_t));
    record->counts[distance] += count;
    record->levels = most(record->levels, distance + 1);
    for (int digit = 0; record->has_planes && distance >> digit; digit++)
        if (!record->planes[digit]) record->planes[digit] = empty_set(job, record->words);
}

static void report(Job *job, const Record *record, const word *seen) {
    emit(job, record->counts, record->levels * sizeof(int64_t));
    if (record->has_planes) emit(job, seen, record->words * sizeof(word));
    for (int digit = 0; record->planes[digit]; digit++) emit(job, record->planes[digit], record->words * sizeof(word));
}

static const word *mask_of(Machine *machine, int64_t number, int64_t *length) {
    Band band = machine->bands[number];
    int64_t repeat = band.period >> least(6, __builtin_ctzll(band.period));
    *length = least(machine->words, (LEAST_BAND + repeat - 1) / repeat * repeat);
    if (machine->masks[number]) return machine->masks[number];
    word *mask = machine->scratch;
    if ((machine->kept += *length) < KEPT_BANDS) mask = machine->masks[number] = empty_set(machine->job, *length);
    int64_t first = least(repeat, *length);
    spend(machine->job, *length + 64 * first / band.period);
    memset(mask, 0, first * sizeof(word));
    for (int64_t start = 0; start < 64 * first; start += band.period)
        add_span(mask, start + band.low, least(start + band.high, 64 * first));
    for (int64_t i = first; i < *length; i++) mask[i] = mask[i - first];
    return mask;
}

INLINE void empty(Register *set) {
    if (set->low < set->high) memset(set->at + set->low, 0, (set->high - set->low) * sizeof(word));
    set->low = INT64_MAX, set->high = 0;
}

INLINE void gain(word *restrict to, const word *restrict from, const word *restrict mask, int64_t words, int by) {
    if (!by)
        for (int64_t i = 0; i < words; i++) to[i] |= from[i] & (mask ? mask[i] : ~(word)0);
    else
        for (int64_t i = 0; i < words; i++) to[i] |= (from[i] << by | from[i - 1] >> (64 - by)) & (mask ? mask[i] : ~(word)0);
}

/* For the target's cells from `low` up to `high`, which come from `whole` words earlier. */
INLINE void gain_span(word *to, const word *from, int64_t whole, int by, int64_t low, int64_t high) {
    if (low >= high) return;
    int64_t first = low >> 6, last = (high - 1) >> 6;
    word head = ~(word)0 << (low & 63), tail = ~(word)0 >> (-high & 63);
    if (first == last) head = tail &= head;
    if (head == ~(word)0) first--;
    else gain(to + first, from + (first - whole), &head, 1, by);
    if (tail == ~(word)0) last++;
    else gain(to + last, from + (last - whole), &tail, 1, by);
    gain(to + first + 1, from + (first + 1 - whole), NULL, last - first - 1, by);
}

INLINE void execute(Machine *machine, Instruction step) {
    Register *target = machine->registers + step.target;
    if (step.source < 0) {
        spend(machine->job, most(0, target->high - target->low));
        empty(target);
        return;
    }
    Register source = machine->registers[step.source];
    if (source.low >= source.high) return;
    int by = step.shift & 63;
    int64_t whole = (step.shift - by) / 64, length;
    int64_t low = most(0, source.low + whole), high = least(machine->words, source.high + whole + (by > 0));
    if (low >= high) return;
    Band band = machine->bands[step.band];
    if (band.period >= LONG_PERIOD)
        for (int64_t at = 64 * low - 64 * low % band.period; at < 64 * high; at += band.period)
            gain_span(target->at, source.at, whole, by, most(at + band.low, 64 * low), least(at + band.high, 64 * high));
    else {
        const word *mask = mask_of(machine, step.band, &length);
        for (int64_t at = low, run; at < high; at += run) {
            run = least(high - at, length - at % length);
            gain(target->at + at, source.at + (at - whole), mask + at % length, run, by);
        }
    }
    target->low = least(target->low, low), target->high = most(target->high, high);
    spend(machine->job, high - low + 20);
}

/* The arrivals that are new become the frontier. Returns how many they are. */
INLINE int64_t advance(Machine *machine) {
    Register *frontier = machine->registers + FRONTIER, *arrivals = machine->registers + ARRIVALS, old = *frontier;
    word *restrict fresh = arrivals->at, *restrict seen = machine->seen;
    int64_t low = least(arrivals->low, arrivals->high), high = arrivals->high;
    spend(machine->job, high - low);
    for (int64_t i = low; i < high; i++) fresh[i] &= ~seen[i], seen[i] |= fresh[i];
    while (low < high && !fresh[low]) low++;
    while (low < high && !fresh[high - 1]) high--;
    *frontier = (Register){fresh, low, high};
    empty(&old);
    *arrivals = old;
    return size_of(fresh + low, high - low);
}

VECTORISED static void search(Machine *machine, Array program, int64_t source, int64_t weight, Record *record) {
    Register *frontier = machine->registers + FRONTIER, *arrivals = machine->registers + ARRIVALS;
    const Instruction *steps = (const Instruction *)program.at;
    add(arrivals->at, source);
    arrivals->low = source >> 6, arrivals->high = arrivals->low + 1;
    int64_t full = 0; /* the words before it have no cell left to reach */
    for (int64_t distance = 0, count; (count = advance(machine)); distance++) {
        note_level(machine->job, record, distance, count * weight);
        spend(machine->job, program.length / 4);
        for (int digit = 0; record->has_planes && distance >> digit; digit++) {
            word *restrict plane = record->planes[digit];
            for (int64_t i = frontier->low, high = distance >> digit & 1 ? frontier->high : 0; i < high; i++)
                plane[i] |= frontier->at[i];
        }
        for (int64_t i = 0; i < program.length / 4 && full < machine->words; i++) {
            execute(machine, steps[i]);
            while (full < machine->words && !~(machine->seen[full] | arrivals->at[full])) full++;
        }
    }
}

/* Arguments: (cells, registers, whether to keep planes), the instructions of one move, the bands, the holes, and pairs
   of a source and its weight. Writes the weighted counts by distance; for planes, then the cells seen, and each plane. */
void sweep(Job *job, const Array *arguments) {
    const int64_t *header = arguments[0].at;
    Array program = arguments[1], holes = arguments[3], sources = arguments[4];
    int64_t words = words_for(header[0]);
    Machine machine = {job, header[0], words, .registers = take(job, header[1], sizeof(Register)),
                       .bands = (const Band *)arguments[2].at, .masks = take(job, arguments[2].length / 3, sizeof(word *)),
                       .scratch = empty_set(job, words), .seen = empty_set(job, words)};
    for (int64_t i = 0; i < header[1]; i++) machine.registers[i] = (Register){empty_set(job, words), INT64_MAX, 0};
    Record record = {words, .has_planes = header[2]};
    for (int64_t i = 0; i < sources.length; i += 2) {
        memset(machine.seen, 0, words * sizeof(word));
        memcpy(machine.seen, holes.at, holes.length * sizeof(word));
        add_span(machine.seen, machine.cells, 64 * words);
        search(&machine, program, sources.at[i], sources.at[i + 1], &record);
    }
    report(job, &record, machine.seen);
}

/* The same for one source of a box, with planes. It is quicker where the levels are many and thin.
   Arguments: (cells, the source, the longest step), the sides, the moves' steps one move after another, the holes. */
void sweep_by_queue(Job *job, const Array *arguments) {
    const int64_t cells = arguments[0].at[0], reach = arguments[0].at[2], *sides = arguments[1].at, *steps = arguments[2].at;
    const int64_t axes = arguments[1].length, moves = arguments[2].length / axes, words = words_for(cells);
    int64_t *shifts = take(job, moves, sizeof(int64_t)), *place = take(job, axes, sizeof(int64_t));
    for (int64_t i = 0; i < moves * axes; i++) shifts[i / axes] = shifts[i / axes] * sides[i % axes] + steps[i];
    word *seen = empty_set(job, words);
    memcpy(seen, arguments[3].at, arguments[3].length * sizeof(word));
    Record record = {words, .has_planes = true};
    List level = {0}, following = {0};
    append(job, &level, arguments[0].at[1]);
    add(seen, level.at[0]);
    for (int64_t distance = 0; level.length; distance++) {
        note_level(job, &record, distance, level.length);
        for (int64_t i = 0; i < level.length; i++) {
            uint32_t cell = level.at[i], rest = cell;
            for (word digits = distance; digits; digits &= digits - 1) add(record.planes[__builtin_ctzll(digits)], cell);
            bool is_inside = true; /* so that no move leaves the board */
            for (int64_t axis = axes; axis--; rest /= (uint32_t)sides[axis]) {
                place[axis] = rest % (uint32_t)sides[axis];
                is_inside &= place[axis] >= reach && place[axis] < sides[axis] - reach;
            }
            for (int64_t move = 0; move < moves; move++) {
                bool lands = true;
                for (int64_t axis = 0; !is_inside && axis < axes; axis++)
                    lands &= (word)(place[axis] + steps[move * axes + axis]) < (word)sides[axis];
                if (lands && !has(seen, cell + shifts[move])) {
                    add(seen, cell + shifts[move]);
                    append(job, &following, cell + shifts[move]);
                }
            }
            spend(job, (axes + 2) * moves + 10 * axes);
        }
        List done = level;
        level = following, following = (List){done.at, 0, done.room};
    }
    report(job, &record, seen);
}
