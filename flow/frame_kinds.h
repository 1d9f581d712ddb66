/* The first byte of a stack map frame (JVMS 4.7.4). */
#ifndef WEFT_FLOW_FRAME_KINDS_H
#define WEFT_FLOW_FRAME_KINDS_H

enum frame_kind {
    FRAME_SAME = 0,      /* + the offset's distance */
    FRAME_ONE_ITEM = 64, /* + the offset's distance */
    FRAME_RESERVED = 128,
    FRAME_ONE_ITEM_EXTENDED = 247,
    FRAME_SAME_EXTENDED = 251, /* up to three less drops that many locals; up to three more adds them */
    FRAME_FULL = 255,
};

#endif
