/* Covers of a cube by templates whose every move steps by 0 or by plus or minus one length on each axis.

   By reflection, a coordinate pair is a gap g and a start x below side - g. A template closes a gap if it takes each of
   its starts. The walk goes through the choices of a gap for each axis, and looks at starts only where no one template
   closes them all. */
#pragma once
#include "core.h"

enum { MOST_MOVES = 6, MOST_WAYS = 729, MOST_AXES = 8, MOST_WORDS = 8 };

typedef struct Cover {
    Job *job;
    int64_t side, axes, moves;
    int64_t words;       /* of a set of gaps or of starts */
    int64_t count, room; /* templates; and the words of a set of them */
    word *below;         /* by number: the set of those less than it */
    word *starts;        /* by template and gap */
    word *closed;        /* by template: the gaps that it closes */
    word *closing;       /* by gap: the templates that close it */
    word *touching;      /* by gap: those that take some start */
    word *unhit;         /* by depth: those that close the gaps chosen before it */
    int64_t depth, gaps[MOST_AXES];
    word *boxes;
    int64_t box_room, escape[MOST_AXES];
    int64_t share, shares, turn;
    bool (*settle)(struct Cover *); /* is called with gaps that no one template closes; false ends the walk */
} Cover;

Cover new_cover(Job *, const int64_t *header);
void starts_of(const Cover *, const int32_t *lengths, word *starts, word *closed);
void add_template(Cover *, const int32_t *lengths);
bool has_escape(Cover *); /* among the starts of the chosen gaps; it is left in `escape` */
bool walk(Cover *);
