#ifndef GLOAM_COMMON_TABLE_H
#define GLOAM_COMMON_TABLE_H

#include "render/common/shared.h"

SHARED_BEGIN

/// Of the small tables that `look_up` reads.
const uint table_side = 48;

struct TableParams {
    StorageImage table;
};

SHARED_END

#endif
