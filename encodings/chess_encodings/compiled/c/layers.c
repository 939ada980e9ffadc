/* The twins of `frontier.advance` and `cycles.advance`. An entry is a state's words and then those of its ways. */
#include "core.h"

/* The entries of the next layer, as they are gathered. */
typedef struct {
    Job *job;
    int64_t key_words, old_words, new_words; /* of a state; of the ways before, and after */
    int64_t kept_bits;                       /* ways that were shifted are cut to so many */
    word *entries, *shifted;
    uint32_t *slots; /* 0, or 1 more than an entry's number */
    int64_t count, slot_count;
} Table;

/* The header is (key words, old words, new words, kept bits). A state has at most two successors. */
static Table table_for(Job *job, const int64_t *header, Array states) {
    int64_t room = 2 * (states.length / (header[0] + header[1])), slots = 8;
    require(job, room < 1 << 30);
    while (2 * slots < 3 * room) slots *= 2;
    return (Table){job, header[0], header[1], header[2], header[3], take(job, room * (header[0] + header[2]), sizeof(word)),
                   take(job, header[2], sizeof(word)), take(job, slots, sizeof(uint32_t)), 0, slots};
}

INLINE word *ways_of(Table *table, const word *key) {
    const int64_t words = table->key_words, length = words + table->new_words;
    word hash = 0;
    for (int64_t i = 0; i < words; i++) hash = (hash ^ key[i]) * 0x9e3779b97f4a7c15, hash ^= hash >> 29;
    for (hash = hash * 0xbf58476d1ce4e5b9 >> 32;; hash++) {
        uint32_t *slot = table->slots + (hash & (table->slot_count - 1));
        if (!*slot) memcpy(table->entries + table->count * length, key, 8 * words), *slot = ++table->count;
        word *entry = table->entries + (*slot - 1) * length, differences = 0;
        for (int64_t i = 0; i < words; i++) differences |= entry[i] ^ key[i];
        if (!differences) return entry + words;
        spend(table->job, 10);
    }
}

INLINE void gather(Table *table, const word *key, const word *ways, int64_t shift) {
    int64_t words = table->old_words;
    if (shift) {
        word any = 0, *to = table->shifted;
        for (int64_t i = 0; i < table->new_words; i++) {
            int64_t from = i - shift / 64, spare = table->kept_bits - 64 * i;
            to[i] = from >= 0 && from < words ? ways[from] << shift % 64 : 0;
            to[i] |= from > 0 && from <= words ? ways[from - 1] >> 1 >> (63 - shift % 64) : 0;
            any |= to[i] &= spare <= 0 ? 0 : ~(word)0 >> most(0, 64 - spare);
        }
        if (!any) return;
        ways = to, words = table->new_words;
    }
    word *sum = ways_of(table, key), carry = 0;
    for (int64_t i = 0; i < table->new_words; i++) {
        unsigned __int128 digit = (unsigned __int128)sum[i] + (i < words ? ways[i] : 0) + carry;
        sum[i] = digit, carry = digit >> 64;
    }
    require(table->job, !carry);
    spend(table->job, 2 * table->new_words + 50);
}

/* Writes the entries, and the bitwise or of all their ways. */
static void report(Table *table) {
    const int64_t length = table->key_words + table->new_words;
    memset(table->shifted, 0, table->new_words * sizeof(word));
    for (int64_t entry = 0; entry < table->count; entry++)
        for (int64_t i = 0; i < table->new_words; i++) table->shifted[i] |= table->entries[entry * length + table->key_words + i];
    give_back(table->job, table->slots);
    emit(table->job, table->entries, table->count * length * sizeof(word));
    emit(table->job, table->shifted, table->new_words * sizeof(word));
}

/* Arguments: the table's header, the entries, each choice's shift, and each choice's set, cleared and fatal bits. */
void frontier_layer(Job *job, const Array *arguments) {
    Table table = table_for(job, arguments[0].at, arguments[1]);
    const int64_t words = table.key_words;
    word *key = take(job, words, sizeof(word));
    for (int64_t at = 0; at < arguments[1].length; at += words + table.old_words)
        for (int value = 0; value < 2; value++) {
            const word *state = (const word *)arguments[1].at + at, *bits = (const word *)arguments[3].at + 3 * words * value;
            word fatal = 0;
            for (int64_t i = 0; i < words; i++) fatal |= (key[i] = (state[i] | bits[i]) & ~bits[words + i]) & bits[2 * words + i];
            if (!fatal) gather(&table, key, state + words, arguments[2].at[value]);
        }
    report(&table);
}

typedef struct {
    int64_t ends[2], left[2], needed[2], one_way, may_close, shift;
} Move;

/* False if too few moves are left for the node, whose field is `value`. A node that is done leaves the state. */
INLINE bool may_pass(const Move *move, int end, int value, uint8_t *fields) {
    if (value == 1 && !move->left[end]) fields[move->ends[end]] = 0;
    return value == 1 || (value ? move->left[end] > 0 : !move->needed[end] || move->left[end] >= 2);
}

/* Arguments: the table's header, the entries, the move, and the bits `wide` and `visited`. A field is a byte, and the
   state of a finished cycle has 255 in the last, which is no node's. */
void cycle_layer(Job *job, const Array *arguments) {
    Table table = table_for(job, arguments[0].at, arguments[1]);
    const int64_t words = table.key_words, bytes = 8 * words;
    const Move *move = (const Move *)arguments[2].at;
    const word *wide = (const word *)arguments[3].at, *visited = wide + words;
    word *key = take(job, words, sizeof(word)), *closed = take(job, words, sizeof(word));
    uint8_t *fields = (uint8_t *)key;
    ((uint8_t *)closed)[bytes - 1] = 255;
    for (int64_t at = 0, u = move->ends[0], v = move->ends[1]; at < arguments[1].length; at += words + table.old_words) {
        const word *state = (const word *)arguments[1].at + at, *ways = state + words;
        memcpy(key, state, bytes);
        const int a = fields[u], b = fields[v];
        if (fields[bytes - 1]) {
            gather(&table, closed, ways, 0);
            continue;
        }
        if (may_pass(move, 0, a, fields) && may_pass(move, 1, b, fields)) gather(&table, key, ways, 0);
        if (a == 1 || b == 1 || (move->one_way && ((a && !(a & 1)) || b & 1))) continue;
        const int64_t tail = a ? a / 2 - 1 : u, head = b ? b / 2 - 1 : v;
        memcpy(key, state, bytes);
        fields[u] = fields[v] = 1;
        if (tail == v) {
            word faults = !move->may_close;
            for (int64_t i = 0; i < words; i++) faults |= (key[i] & wide[i]) | (~key[i] & visited[i]);
            if (!faults) gather(&table, closed, ways, move->shift);
            continue;
        }
        fields[tail] = 2 + 2 * head, fields[head] = 2 + 2 * tail + move->one_way;
        if (may_pass(move, 0, a ? 1 : 2, fields) && may_pass(move, 1, b ? 1 : 2, fields)) gather(&table, key, ways, move->shift);
    }
    report(&table);
}
