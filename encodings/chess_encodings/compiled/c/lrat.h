/* Reading LRAT in its plainest spelling: numbers of up to nine digits, one space between them, and a line feed. */
#pragma once
#include "core.h"

/* A line is `id literals 0 hints 0`, or `id d ids 0`, whose ids are then its hints. */
typedef struct {
    List numbers;
    int32_t id, *literals, *hints;
    int64_t literal_count, hint_count;
    bool is_deletion;
} Line;

/* False at the end of the text. Anything odd is declined, and so is a line of over `longest` numbers. */
INLINE bool read_line(Job *job, Line *line, int64_t longest) {
    int byte = next_byte(job);
    if (byte < 0) return false;
    List *numbers = &line->numbers;
    numbers->length = 0, line->is_deletion = false;
    for (;; byte = next_byte(job)) {
        if (byte == 'd' && numbers->length == 1) { /* read as a lemma with no literals */
            line->is_deletion = true;
            append(job, numbers, 0);
            byte = next_byte(job);
        } else {
            int32_t sign = byte == '-' ? -1 : 1, number = 0, digits = 0;
            if (sign < 0) byte = next_byte(job);
            bool starts_with_zero = byte == '0';
            for (; byte >= '0' && byte <= '9' && digits < 9; digits++, byte = next_byte(job))
                number = 10 * number + (byte - '0');
            require(job, digits && (!starts_with_zero || (digits == 1 && sign > 0)) && numbers->length < longest);
            append(job, numbers, sign * number);
        }
        if (byte == '\n') break;
        require(job, byte == ' ');
    }
    int64_t last = numbers->length - 1, end = 1;
    while (end < last && numbers->at[end]) end++;
    require(job, end < last && !numbers->at[last] && numbers->at[0] > 0);
    line->id = numbers->at[0];
    line->literals = numbers->at + 1, line->literal_count = end - 1;
    line->hints = numbers->at + end + 1, line->hint_count = last - end - 1;
    return true;
}
