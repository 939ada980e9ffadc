/* The search for a cover: the check's own walk, which adds a template wherever it gets stuck. Not trusted.

   Templates come from the list of all multisets of lengths. The gaps that a multiset makes on an axis with no ends are
   a quick filter, and only the multisets that pass are put in order. */
#include "cover.h"

enum { MOST_ORDERS = 720, STRIP = 64 };

typedef struct {
    Cover cover;
    bool is_spanning;
    int64_t tried, compared; /* multisets: at most so many in all, and so many that serve */
    int64_t multisets, room;
    uint16_t *lengths; /* by multiset and move */
    word *making;      /* by gap: the multisets that make it */
    word *closing;     /* the same, less those that were put in every order and never closed it */
    word *ordered;     /* the multisets that were */
    int64_t ways, orders;
    int8_t signs[MOST_WAYS][MOST_MOVES], order[MOST_ORDERS][MOST_MOVES];
    double *worth; /* by gap: the fewer templates close it, the more */
    word *starts;
} Search;

/* What each choice of signs adds up to. */
INLINE int64_t sums_of(const uint16_t *lengths, int64_t moves, int32_t *sums) {
    int64_t count = 1;
    sums[0] = 0;
#pragma GCC unroll 6
    for (int64_t move = 0; move < moves; move++, count *= 3)
        for (int64_t i = 0; i < count; i++)
            sums[count + i] = sums[i] + lengths[move], sums[2 * count + i] = sums[i] - lengths[move];
    return count;
}

static void list_signs_and_orders(Search *search) {
    const int64_t moves = search->cover.moves;
    search->ways = search->orders = 1;
    for (int64_t move = 0; move < moves; move++) search->ways *= 3, search->orders *= move + 1;
    for (int64_t way = 0; way < search->ways; way++)
        for (int64_t move = 0, rest = way; move < moves; move++, rest /= 3)
            search->signs[way][move] = (rest % 3 + 1) % 3 - 1;
    for (int64_t order = 0; order < search->orders; order++)
        for (int64_t move = 0, rest = order; move < moves; rest /= ++move) {
            search->order[order][move] = search->order[order][rest % (move + 1)];
            search->order[order][rest % (move + 1)] = move;
        }
}

INLINE void gaps_made(const Search *search, const uint16_t *lengths, word *made) {
    int32_t sums[MOST_WAYS];
    memset(made, 0, (MOST_WORDS + 1) * sizeof(word));
    for (int64_t i = sums_of(lengths, search->cover.moves, sums); i--;)
        add(made, (uint32_t)sums[i] < search->cover.side ? sums[i] : 64 * MOST_WORDS);
}

static bool next_multiset(uint16_t *lengths, int64_t moves, int64_t side) {
    int64_t move = 0;
    while (move < moves && lengths[move] == side - 1) move++;
    if (move == moves) return false;
    for (lengths[move]++; move--;) lengths[move] = lengths[move + 1];
    return true;
}

/* Those that make the most gaps come first. The first pass counts them, and the second puts them in place. */
VECTORISED static void list_multisets(Search *search) {
    Job *job = search->cover.job;
    const int64_t side = search->cover.side, moves = search->cover.moves, words = search->cover.words;
    int64_t *place = take(job, side + 2, sizeof(int64_t));
    word made[MOST_WORDS + 1];
    for (int pass = 0; pass < 2; pass++) {
        uint16_t lengths[MOST_MOVES] = {1, 1, 1, 1, 1, 1};
        do {
            int32_t sums[MOST_WAYS], spans = !search->is_spanning;
            for (int64_t i = 0, ways = sums_of(lengths, moves, sums); i < ways; i++) spans |= sums[i] == (int32_t)side - 1;
            spend(job, search->ways);
            if (!spans) continue;
            gaps_made(search, lengths, made);
            int64_t number = place[side + 1 - size_of(made, words) - pass]++;
            if (!pass) continue;
            memcpy(search->lengths + number * moves, lengths, moves * sizeof(uint16_t));
            FOR_EACH(gap, made, words) add(search->making + gap * search->room, number);
        } while (next_multiset(lengths, moves, side));
        if (pass) break;
        for (int64_t i = 0; i <= side; i++) place[i + 1] += place[i];
        search->multisets = place[side + 1], search->room = words_for(search->multisets);
        search->lengths = take(job, search->multisets * moves, sizeof(uint16_t));
        search->making = take(job, side * search->room, sizeof(word));
    }
    search->closing = memcpy(take(job, side * search->room, sizeof(word)), search->making, 8 * side * search->room);
    search->ordered = take(job, search->room, sizeof(word));
}

/* Whether each chosen gap is closed by some order. An order and its reverse close the same gaps. */
INLINE bool may_close(Search *search, int64_t multiset) {
    const Cover *cover = &search->cover;
    if (has(search->ordered, multiset)) return true;
    add(search->ordered, multiset);
    word closed[MOST_WORDS], ever[MOST_WORDS] = {0}, made[MOST_WORDS + 1];
    for (int64_t order = 0; order < search->orders; order++) {
        const int8_t *places = search->order[order];
        int32_t lengths[MOST_MOVES];
        if (places[0] > places[cover->moves - 1]) continue;
        for (int64_t move = 0; move < cover->moves; move++) lengths[move] = search->lengths[multiset * cover->moves + places[move]];
        starts_of(cover, lengths, search->starts, closed);
        for (int64_t i = 0; i < cover->words && (!search->is_spanning || has(closed, cover->side - 1)); i++) ever[i] |= closed[i];
    }
    gaps_made(search, search->lengths + multiset * cover->moves, made);
    FOR_EACH(gap, made, cover->words) {
        if (!has(ever, gap)) drop(search->closing + gap * search->room, multiset);
    }
    bool is_open = false;
    for (int64_t axis = 0; axis < cover->axes; axis++) is_open |= !has(ever, cover->gaps[axis]);
    return !is_open;
}

/* The choices of signs that make one gap. */
typedef struct {
    int64_t gap, count;
    int16_t ways[MOST_WAYS + 1];
} Makers;

INLINE void starts_in_order(const Search *search, const uint16_t *lengths, const int8_t *order, const Makers *makers,
                            word *starts) {
    for (int64_t i = 0; i < search->cover.words; i++) starts[i] = 0;
    for (int64_t i = 0; i < makers->count; i++) {
        int64_t place = 0, low = 0, high = 0;
        for (int64_t move = 0; move < search->cover.moves; move++) {
            place += search->signs[makers->ways[i]][order[move]] * lengths[order[move]];
            low = least(low, place), high = most(high, place);
        }
        add_span(starts, -low, search->cover.side - high);
    }
}

typedef struct {
    double share, worth; /* of the chosen gaps' starts that it takes; and of all the gaps that it closes */
    int32_t lengths[MOST_MOVES];
} Candidate;

/* Whether some order of the multiset closes the chosen gaps or, if not `whole`, takes the escape. */
INLINE bool try_orders(Search *search, const uint16_t *lengths, bool whole, Candidate *best) {
    const Cover *cover = &search->cover;
    const int64_t axes = cover->axes + search->is_spanning;
    Makers makers[MOST_AXES + 1];
    int32_t sums[MOST_WAYS];
    sums_of(lengths, cover->moves, sums);
    for (int64_t axis = 0; axis < axes; axis++) {
        Makers *these = makers + axis;
        these->gap = axis < cover->axes ? cover->gaps[axis] : cover->side - 1, these->count = 0;
        for (int64_t way = 0; way < search->ways; way++)
            these->ways[these->count] = way, these->count += sums[way] == these->gap;
    }
    bool serves = false;
    for (int64_t order = 0; order < search->orders; order++) {
        Candidate candidate = {!whole || search->order[order][0] <= search->order[order][cover->moves - 1], 0, {0}};
        for (int64_t axis = axes; axis-- && candidate.share;) {
            word starts[MOST_WORDS];
            starts_in_order(search, lengths, search->order[order], makers + axis, starts);
            double share = (double)size_of(starts, cover->words) / (cover->side - makers[axis].gap);
            candidate.share *= whole || axis == cover->axes ? share == 1 : share * has(starts, cover->escape[axis]);
        }
        serves |= candidate.share > 0;
        if (!candidate.share || candidate.share < best->share) continue;
        word closed[MOST_WORDS];
        for (int64_t move = 0; move < cover->moves; move++) candidate.lengths[move] = lengths[search->order[order][move]];
        starts_of(cover, candidate.lengths, search->starts, closed);
        FOR_EACH(gap, closed, cover->words) candidate.worth += search->worth[gap];
        if (candidate.share > best->share || candidate.worth > best->worth) *best = candidate;
    }
    spend(cover->job, 50 * search->orders);
    return serves;
}

static void keep(Search *search, const int32_t *lengths) {
    Cover *cover = &search->cover;
    add_template(cover, lengths);
    FOR_EACH(gap, cover->closed + (cover->count - 1) * cover->words, cover->words)
    search->worth[gap] = 1 / (1 / search->worth[gap] + 1);
}

/* Adds the best of the first templates that serve, and says whether there was one. */
VECTORISED static bool add_best(Search *search, bool whole) {
    Cover *cover = &search->cover;
    Candidate best = {0};
    const word *table = whole ? search->closing : search->making;
    int64_t tried = 0, serving = 0;
    for (int64_t at = 0, words; (words = least(STRIP, search->room - at)) > 0; at += STRIP) {
        word shared[STRIP], any = 0;
        memset(shared, 255, sizeof shared);
        for (int64_t axis = 0; axis < cover->axes; axis++)
            for (int64_t i = 0; i < words; i++) shared[i] &= table[cover->gaps[axis] * search->room + at + i];
        for (int64_t i = 0; i < words; i++) any |= shared[i];
        spend(cover->job, STRIP);
        FOR_EACH(multiset, shared, any ? words : 0) {
            if (whole && !may_close(search, 64 * at + multiset)) continue;
            serving += try_orders(search, search->lengths + (64 * at + multiset) * cover->moves, whole, &best);
            if (serving == search->compared || (++tried >= search->tried && (whole || serving))) goto chosen;
        }
    }
chosen:
    if (serving) keep(search, best.lengths), emit(cover->job, best.lengths, cover->moves * sizeof(int32_t));
    return serving;
}

static bool settle(Cover *cover) {
    Search *search = (Search *)cover;
    if (add_best(search, true)) return true;
    while (has_escape(cover))
        if (!add_best(search, false)) return false;
    return true;
}

/* Arguments: (side, axes, moves, whether each template has to span an axis), (tried, compared), and the lengths of some
   templates to start from. Writes each new template as 32-bit lengths. The last that it writes is nothing, or the gaps
   and then the starts of a pair that no template serves. */
void find_cover(Job *job, const Array *arguments) {
    Search *search = take(job, 1, sizeof(Search));
    Cover *cover = &search->cover;
    *cover = new_cover(job, arguments[0].at);
    cover->settle = settle;
    search->is_spanning = arguments[0].at[3], search->tried = arguments[1].at[0], search->compared = arguments[1].at[1];
    search->starts = take(job, cover->side * cover->words, sizeof(word));
    search->worth = take(job, cover->side, sizeof(double));
    for (int64_t gap = 0; gap < cover->side; gap++) search->worth[gap] = 1;
    list_signs_and_orders(search);
    list_multisets(search);
    for (int64_t at = 0; at < arguments[2].length; at += cover->moves) {
        int32_t lengths[MOST_MOVES];
        for (int64_t move = 0; move < cover->moves; move++) lengths[move] = arguments[2].at[at + move];
        keep(search, lengths);
    }
    for (int64_t axis = 0; axis < cover->axes; axis++) cover->gaps[axis] = cover->side - 1;
    bool is_covered = (cover->count || add_best(search, true)) && walk(cover);
    int64_t far[2 * MOST_AXES];
    memcpy(far, cover->gaps, sizeof cover->gaps), memcpy(far + cover->axes, cover->escape, sizeof cover->escape);
    emit(job, far, is_covered ? 0 : 2 * cover->axes * sizeof(int64_t));
}
