/* The search of `local_search.cover`, with the same names. It is not trusted: the kernel checks what it finds. */
#include "core.h"

typedef struct {
    const int64_t *starts, *members;
} Lists;
#define FOR_IN(member, lists, number)                                                                                  \
    for (int64_t member##_at = (lists).starts[number], member;                                                         \
         member##_at < (lists).starts[(number) + 1] && (member = (lists).members[member##_at], true); member##_at++)

typedef struct {
    Lists covered_by, covers;
    int64_t *weight, *times, *holders, *place; /* by cell; the place is that in `waiting` */
    int64_t *score, *moved;                    /* by piece: the loss if it is placed, and else the gain */
    int64_t *waiting, waiting_count, *placed, placed_count;
} Search;

static void put_down(Search *s, int64_t piece) {
    int64_t gain = s->score[piece];
    FOR_IN(cell, s->covers, piece) {
        if (s->times[cell] == 1) s->score[s->holders[cell]] -= s->weight[cell];
        if (!s->times[cell]++) {
            s->place[s->waiting[s->place[cell]] = s->waiting[--s->waiting_count]] = s->place[cell];
            FOR_IN(other, s->covered_by, cell) s->score[other] -= s->weight[cell];
        }
        s->holders[cell] += piece;
    }
    s->score[s->placed[s->placed_count++] = piece] = gain;
}

/* The piece of least loss but for the one that is spared, and of those the one that moved longest ago. */
static int64_t lift(Search *s, int64_t spared) {
    int64_t best = s->placed[0] == spared && s->placed_count > 1;
    for (int64_t at = best + 1; at < s->placed_count; at++) {
        int64_t piece = s->placed[at], more = s->score[piece] - s->score[s->placed[best]];
        if (piece != spared && (more < 0 || (!more && s->moved[piece] < s->moved[s->placed[best]]))) best = at;
    }
    int64_t piece = s->placed[best];
    s->placed[best] = s->placed[--s->placed_count], s->score[piece] = 0;
    FOR_IN(cell, s->covers, piece) {
        s->holders[cell] -= piece;
        if (--s->times[cell] == 1) s->score[s->holders[cell]] += s->weight[cell];
        if (!s->times[cell]) {
            s->waiting[s->place[cell] = s->waiting_count++] = cell;
            FOR_IN(other, s->covered_by, cell) s->score[other] += s->weight[cell];
        }
    }
    return piece;
}

/* Arguments: (work, seed), the starts and members of `covered_by` and of `covers`, and a cover. Writes the best cover
   once so much work has brought no better one, or twice that is done in all. */
void improve_cover(Job *job, const Array *arguments) {
    int64_t work = arguments[0].at[0], cells = arguments[1].length - 1, pieces = arguments[3].length - 1;
    uint64_t random = arguments[0].at[1];
    Search s = {{arguments[1].at, arguments[2].at}, {arguments[3].at, arguments[4].at}};
    int64_t **by_cell[] = {&s.weight, &s.times, &s.holders, &s.place, &s.waiting}, *best, best_count = 0;
    int64_t **by_piece[] = {&s.score, &s.moved, &s.placed, &best};
    for (int i = 0; i < 5; i++) *by_cell[i] = take(job, cells, sizeof(int64_t));
    for (int i = 0; i < 4; i++) *by_piece[i] = take(job, pieces, sizeof(int64_t));
    for (int64_t cell = 0; cell < cells; cell++) {
        s.weight[cell] = 1, s.waiting[s.place[cell] = s.waiting_count++] = cell;
        FOR_IN(piece, s.covered_by, cell) s.score[piece]++;
    }
    for (int64_t at = 0; at < arguments[5].length; at++) put_down(&s, arguments[5].at[at]);
    for (int64_t turn = 1, done = 0, end = work, added = -1; s.placed_count && (done < end || !s.waiting_count); turn++) {
        if (!s.waiting_count) {
            memcpy(best, s.placed, (best_count = s.placed_count) * sizeof(int64_t));
            lift(&s, -1);
            end = least(done + work, 2 * work);
            continue;
        }
        int64_t lifted = added = lift(&s, added);
        random = random * 6364136223846793005u + 1442695040888963407u;
        int64_t cell = s.waiting[(random >> 33) % s.waiting_count];
        FOR_IN(piece, s.covered_by, cell) {
            int64_t more = s.score[piece] - s.score[added];
            if (piece != lifted && (added == lifted || more > 0 || (!more && s.moved[piece] < s.moved[added]))) added = piece;
        }
        int64_t cost = 100 + 3 * s.placed_count + s.waiting_count * (s.covered_by.starts[cell + 1] - s.covered_by.starts[cell]);
        done += cost, spend(job, cost);
        put_down(&s, added);
        s.moved[lifted] = s.moved[added] = turn;
        for (int64_t at = 0; at < s.waiting_count; at++) {
            s.weight[s.waiting[at]]++;
            FOR_IN(other, s.covered_by, s.waiting[at]) s.score[other]++;
        }
    }
    emit(job, best, best_count * sizeof(int64_t));
}
