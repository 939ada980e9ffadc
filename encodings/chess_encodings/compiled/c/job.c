/* A job's memory, its input and its output. */
#include "core.h"
#include <stdlib.h>

typedef struct Block {
    struct Block *next, **link; /* the link is what points here */
} Block;

Ending run_job(Job *job, Loop *loop, const Array *arguments) {
    if (!setjmp(job->exit)) loop(job, arguments);
    while (job->blocks) give_back(job, job->blocks + 1);
    return job->ending;
}

_Noreturn void leave(Job *job, Ending ending) {
    job->ending = ending;
    longjmp(job->exit, 1);
}

void *take(Job *job, int64_t count, size_t size) {
    Block *block = count >= 0 && (size_t)count < (SIZE_MAX >> 1) / size ? calloc(1, sizeof(Block) + count * size) : NULL;
    if (!block) leave(job, OUT_OF_MEMORY);
    *block = (Block){job->blocks, &job->blocks};
    if (block->next) block->next->link = &block->next;
    job->blocks = block;
    return block + 1;
}

void *enlarge(Job *job, void *old, int64_t had, int64_t count, size_t size) {
    void *larger = take(job, count, size);
    if (old) memcpy(larger, old, had * size);
    give_back(job, old);
    return larger;
}

void give_back(Job *job, void *memory) {
    (void)job;
    if (!memory) return;
    Block *block = (Block *)memory - 1;
    *block->link = block->next;
    if (block->next) block->next->link = block->link;
    free(block);
}

void emit(Job *job, const void *bytes, size_t length) {
    if (!job->write(job, bytes, length)) leave(job, STOPPED);
}

int refill(Job *job) {
    size_t length;
    if (!job->read(job, &job->next, &length)) leave(job, STOPPED);
    job->end = job->next + length;
    spend(job, 4 * length);
    return length ? *job->next++ : -1;
}
