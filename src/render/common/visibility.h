#ifndef GLOAM_COMMON_VISIBILITY_H
#define GLOAM_COMMON_VISIBILITY_H

#include "render/common/queue.h"

SHARED_BEGIN

/// One meshlet of one instance that is in one view. Candidates are numbered by a prefix sum, in the
/// order of their instances, so their numbers do not depend on timing.
struct Candidate {
    uint instance;
    uint meshlet_and_view;
};
ADDRESSABLE(Candidate, 8);
// The place before a job's first candidate holds the address of its views.

const uint candidate_view_bits = 11;
/// A triangle's ID is its candidate's number, above this many bits of its number in the meshlet.
const uint triangle_bits = 7;

/// The candidates of one bin that culling has left.
struct MeshletList {
    READS(uint) numbers;
    READS(uint) first; ///< Of the bin's, in `numbers`.
    READS(Queue) queue;
};

/// One pixel of a see-through triangle. Those of a pixel form a list, in no order.
struct Fragment {
    uint id;
    float depth;
    uint pixel; ///< As a 16-bit pair.
    uint next;  ///< A fragment's index plus one, or 0 at the end.
};
ADDRESSABLE(Fragment, 16);

const uint fragments_per_group = 64;

SHARED_END

#endif
