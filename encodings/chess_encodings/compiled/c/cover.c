/* The check of a cover, gaps first. `cover.h` has the terms. */
#include "cover.h"

/* The header starts with the side, the axes and the moves. */
Cover new_cover(Job *job, const int64_t *header) {
    require(job, header[0] > 1 && header[0] <= 64 * MOST_WORDS && header[1] > 0 && header[1] <= MOST_AXES);
    require(job, header[2] > 0 && header[2] <= MOST_MOVES);
    Cover cover = {job, header[0], header[1], header[2], words_for(header[0]), .shares = 1};
    cover.below = take(job, (cover.side + 1) * cover.words, sizeof(word));
    for (int64_t i = 0; i <= cover.side; i++) add_span(cover.below + i * cover.words, 0, i);
    return cover;
}

/* Each choice of signs is a path. Seen from its start, it ends at `place`, and has been as far as `low` and `high`. */
INLINE void follow(const Cover *cover, const int32_t *lengths, word *starts, word *closed, int64_t moves, int64_t words) {
    int16_t place[MOST_WAYS], low[MOST_WAYS], high[MOST_WAYS], fitting[MOST_WAYS + 1];
    const int16_t side = cover->side;
    const word *below = cover->below;
    int count = 1, fit = 0;
    place[0] = low[0] = high[0] = 0;
#pragma GCC unroll 6
    for (int64_t move = 0; move < moves; move++, count *= 3)
        for (int i = 0; i < count; i++) {
            const int16_t up = place[i] + lengths[move], down = place[i] - lengths[move];
            place[count + i] = up, low[count + i] = low[i], high[count + i] = up > high[i] ? up : high[i];
            place[2 * count + i] = down, high[2 * count + i] = high[i], low[2 * count + i] = down < low[i] ? down : low[i];
        }
    for (int i = 0; i < count; i++) fitting[fit] = i, fit += (place[i] >= 0) & (high[i] - low[i] < side);
    memset(starts, 0, side * words * sizeof(word));
    memset(closed, 0, words * sizeof(word));
    for (const int16_t *i = fitting; i < fitting + fit; i++) {
        word *taken = starts + place[*i] * words, lacking = 0;
        for (int64_t j = 0; j < words; j++) {
            taken[j] |= below[(side - high[*i]) * words + j] & ~below[-low[*i] * words + j];
            lacking |= taken[j] ^ below[(side - place[*i]) * words + j];
        }
        closed[place[*i] >> 6] |= (word)!lacking << (place[*i] & 63);
    }
}

/* Fills in the starts that a template takes for each gap, and the gaps that it closes. No length is above the side. */
VECTORISED void starts_of(const Cover *cover, const int32_t *lengths, word *starts, word *closed) {
    if (cover->moves == 4 && cover->words == 1) follow(cover, lengths, starts, closed, 4, 1); /* unrolled */
    else if (cover->moves == 4 && cover->words == 2) follow(cover, lengths, starts, closed, 4, 2);
    else follow(cover, lengths, starts, closed, cover->moves, cover->words);
    spend(cover->job, 1000);
}

static word *widened(Cover *cover, word *sets, int64_t count, int64_t room) {
    word *wider = take(cover->job, count * room, sizeof(word));
    for (int64_t i = 0; sets && i < count; i++) memcpy(wider + i * room, sets + i * cover->room, 8 * cover->room);
    give_back(cover->job, sets);
    return wider;
}

/* It may be called in the middle of a walk. */
void add_template(Cover *cover, const int32_t *lengths) {
    const int64_t number = cover->count++, side = cover->side, words = cover->words;
    if (number == 64 * cover->room) {
        int64_t room = cover->room + cover->room / 2 + 8;
        cover->starts = enlarge(cover->job, cover->starts, number, 64 * room, side * words * sizeof(word));
        cover->closed = enlarge(cover->job, cover->closed, number, 64 * room, words * sizeof(word));
        cover->closing = widened(cover, cover->closing, side, room);
        cover->touching = widened(cover, cover->touching, side, room);
        cover->unhit = widened(cover, cover->unhit, cover->axes + 1, room);
        cover->room = room;
    }
    word *starts = cover->starts + number * side * words, *closed = cover->closed + number * words;
    starts_of(cover, lengths, starts, closed);
    for (int64_t gap = 0; gap < side; gap++) {
        if (has(closed, gap)) add(cover->closing + gap * cover->room, number);
        if (first_of(starts + gap * words, words) >= 0) add(cover->touching + gap * cover->room, number);
    }
    for (int64_t depth = 0; depth <= cover->depth && (!depth || has(closed, cover->gaps[depth - 1])); depth++)
        add(cover->unhit + depth * cover->room, number);
}

/* A box is some starts for each axis, one axis after another. The `boxes` are a stack: first those that the templates
   serve, and then, for each part that is being searched, the part and what of the served boxes lies in it. */
INLINE word *box_at(Cover *cover, int64_t number, int64_t length) {
    if (number >= cover->box_room) {
        cover->boxes = enlarge(cover->job, cover->boxes, cover->box_room, 2 * number + 64, length * sizeof(word));
        cover->box_room = 2 * number + 64;
    }
    return cover->boxes + number * length;
}

/* Whether the part, which is box `end`, has a point in none of the boxes from `first` up to it. Take away the box that
   holds most of it, and search the rest, which falls into one part for each axis. */
INLINE bool escapes_in(Cover *cover, int64_t first, int64_t end, int64_t nesting, int64_t axes, int64_t words,
                       bool deeper(Cover *, int64_t, int64_t, int64_t)) {
    const int64_t length = axes * words;
    int64_t top = end + 1, best = -1;
    double greatest = 0;
    require(cover->job, nesting < 2000); /* for the stack */
    spend(cover->job, 4 * length * (end - first) + 100);
    box_at(cover, 2 * end - first + 2, length);
    word *boxes = cover->boxes, *part = boxes + end * length;
    for (int64_t box = first; box < end; box++) {
        word outside = 0;
        for (int64_t i = 0; i < length; i++) outside |= part[i] & ~boxes[box * length + i];
        if (!outside) return false;
    }
    for (int64_t box = first; box < end; box++) {
        word *shared = boxes + top * length;
        double volume = 1;
        for (int64_t i = 0; i < length; i++) shared[i] = part[i] & boxes[box * length + i];
        for (int64_t axis = 0; axis < axes; axis++) volume *= size_of(shared + axis * words, words);
        if (volume > greatest) greatest = volume, best = top;
        top += volume > 0;
    }
    for (int64_t axis = 0; best < 0 && axis < axes; axis++) cover->escape[axis] = first_of(part + axis * words, words);
    for (int64_t at = 0; best >= 0 && at < length; at += words) {
        word *left = cover->boxes + end * length, *rest = cover->boxes + top * length, any = 0;
        const word *taken = cover->boxes + best * length;
        memcpy(rest, left, length * sizeof(word));
        for (int64_t i = at; i < at + words; i++) any |= rest[i] &= ~taken[i], left[i] &= taken[i];
        if (any && deeper(cover, end + 1, top, nesting + 1)) return true;
    }
    return best < 0;
}

VECTORISED static bool escapes(Cover *cover, int64_t first, int64_t end, int64_t nesting) {
    if (cover->axes == 4 && cover->words == 1) return escapes_in(cover, first, end, nesting, 4, 1, escapes); /* unrolled */
    if (cover->axes == 4 && cover->words == 2) return escapes_in(cover, first, end, nesting, 4, 2, escapes);
    return escapes_in(cover, first, end, nesting, cover->axes, cover->words, escapes);
}

INLINE void intersect(word *to, const word *a, const word *b, int64_t words) {
    for (int64_t i = 0; i < words; i++) to[i] = a[i] & b[i];
}

VECTORISED bool has_escape(Cover *cover) {
    enum { STRIP = 256 };
    const int64_t words = cover->words, length = cover->axes * words;
    word shared[STRIP];
    int64_t count = 0;
    for (int64_t at = 0, strip; (strip = least(STRIP, words_for(cover->count) - at)) > 0; at += STRIP) {
        memset(shared, 255, strip * sizeof(word));
        for (int64_t axis = 0; axis < cover->axes; axis++)
            intersect(shared, shared, cover->touching + cover->gaps[axis] * cover->room + at, strip);
        FOR_EACH(template, shared, strip) {
            const word *starts = cover->starts + (64 * at + template) * cover->side * words;
            word *box = box_at(cover, count++, length);
            for (int64_t axis = 0; axis < cover->axes; axis++)
                for (int64_t i = 0; i < words; i++) box[axis * words + i] = starts[cover->gaps[axis] * words + i];
        }
    }
    spend(cover->job, cover->room);
    word *whole = memset(box_at(cover, count, length), 0, length * sizeof(word));
    for (int64_t axis = 0; axis < cover->axes; axis++) add_span(whole + axis * words, 0, cover->side - cover->gaps[axis]);
    return escapes(cover, 0, count, 0);
}

/* Each choice of the remaining gaps from the `offered` ones, in any order. Some gap has to be one that the first unhit
   template does not close, so branch on those. Later branches leave out the gaps that earlier ones tried. */
VECTORISED static bool choose(Cover *cover, int64_t depth, const word *offered) {
    const int64_t words = cover->words;
    const bool is_last = depth == cover->axes - 1;
    word allowed[MOST_WORDS], branches[MOST_WORDS];
    for (int64_t i = 0; i < words; i++) allowed[i] = branches[i] = offered[i];
    spend(cover->job, cover->room + 100);
    FOR_EACH(template, cover->unhit + depth * cover->room, words_for(cover->count)) {
        word left = 0;
        for (int64_t i = 0; i < words; i++) left |= branches[i] &= ~cover->closed[template * words + i];
        if (!left) return true;
        if (!is_last) goto branch;
    }
branch:;
    const int64_t known = cover->count;
    for (int64_t gap = cover->side - 1; gap; gap--) {
        if (!has(branches, gap)) continue;
        bool is_ours = depth != least(1, cover->axes - 1) || cover->turn++ % cover->shares == cover->share;
        cover->gaps[depth] = gap, cover->depth = depth + 1;
        if (is_ours) {
            word *unhit = cover->unhit + (depth + 1) * cover->room;
            if (!is_last || cover->count > known)
                intersect(unhit, unhit - cover->room, cover->closing + gap * cover->room, cover->room);
            if (!is_last ? !choose(cover, depth + 1, allowed)
                         : (cover->count == known || first_of(unhit, cover->room) < 0) && !cover->settle(cover))
                return false;
        }
        drop(allowed, gap);
    }
    return true;
}

/* A gap of 0 is closed by every template, so any other is at least as hard. */
bool walk(Cover *cover) {
    word gaps[MOST_WORDS] = {0};
    add_span(gaps, 1, cover->side);
    return choose(cover, 0, gaps);
}

static bool has_no_escape(Cover *cover) { return !has_escape(cover); }

/* Arguments: (side, axes, moves, whether each template has to span an axis, this share, the shares), and the templates'
   lengths. It finishes only if they are a cover, as far as this share of the walk goes. */
void check_cover(Job *job, const Array *arguments) {
    const int64_t *header = arguments[0].at;
    Cover cover = new_cover(job, header);
    cover.share = header[4], cover.shares = header[5], cover.settle = has_no_escape;
    for (int64_t at = 0; at + cover.moves <= arguments[1].length; at += cover.moves) {
        int32_t lengths[MOST_MOVES];
        for (int64_t i = 0; i < cover.moves; i++) {
            require(job, arguments[1].at[at + i] >= 0);
            lengths[i] = least(arguments[1].at[at + i], cover.side); /* a longer move does not fit either */
        }
        add_template(&cover, lengths);
        require(job, !header[3] || has(cover.closed + (cover.count - 1) * cover.words, cover.side - 1));
    }
    require(job, cover.count && walk(&cover));
}
