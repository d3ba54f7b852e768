// The blocks of BC6H and BC7, by Direct3D's specification. A block's texels fall into up to three subsets, each with
// two end colours that an index blends.
#include "renderer/import/image/packing.h"

// For two subsets and for three: two bits a texel say which it is in.
static const uint32_t PARTITIONS[2][64] = {
    {0x50505050, 0x40404040, 0x54545454, 0x54505040, 0x50404000, 0x55545450, 0x55545040, 0x54504000,
     0x50400000, 0x55555450, 0x55544000, 0x54400000, 0x55555440, 0x55550000, 0x55555500, 0x55000000,
     0x55150100, 0x00004054, 0x15010000, 0x00405054, 0x00004050, 0x15050100, 0x05010000, 0x40505054,
     0x00404050, 0x05010100, 0x14141414, 0x05141450, 0x01155440, 0x00555500, 0x15014054, 0x05414150,
     0x44444444, 0x55005500, 0x11441144, 0x05055050, 0x05500550, 0x11114444, 0x41144114, 0x44111144,
     0x15055054, 0x01055040, 0x05041050, 0x05455150, 0x14414114, 0x50050550, 0x41411414, 0x00141400,
     0x00041504, 0x00105410, 0x10541000, 0x04150400, 0x50410514, 0x41051450, 0x05415014, 0x14054150,
     0x41050514, 0x41505014, 0x40011554, 0x54150140, 0x50505500, 0x00555050, 0x15151010, 0x54540404},
    {0xaa685050, 0x6a5a5040, 0x5a5a4200, 0x5450a0a8, 0xa5a50000, 0xa0a05050, 0x5555a0a0, 0x5a5a5050,
     0xaa550000, 0xaa555500, 0xaaaa5500, 0x90909090, 0x94949494, 0xa4a4a4a4, 0xa9a59450, 0x2a0a4250,
     0xa5945040, 0x0a425054, 0xa5a5a500, 0x55a0a0a0, 0xa8a85454, 0x6a6a4040, 0xa4a45000, 0x1a1a0500,
     0x0050a4a4, 0xaaa59090, 0x14696914, 0x69691400, 0xa08585a0, 0xaa821414, 0x50a4a450, 0x6a5a0200,
     0xa9a58000, 0x5090a0a8, 0xa8a09050, 0x24242424, 0x00aa5500, 0x24924924, 0x24499224, 0x50a50a50,
     0x500aa550, 0xaaaa4444, 0x66660000, 0xa5a0a5a0, 0x50a050a0, 0x69286928, 0x44aaaa44, 0x66666600,
     0xaa444444, 0x54a854a8, 0x95809580, 0x96969600, 0xa85454a8, 0x80959580, 0xaa141414, 0x96960000,
     0xaaaa1414, 0xa05050a0, 0xa0a5a5a0, 0x96000000, 0x40804080, 0xa9a8a9a8, 0xaaaaaa44, 0x2a4a5254},
};
// A bit for each texel that is an anchor, whose index has its highest bit left out.
static const uint16_t ANCHORS[2][64] = {
    {0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001,
     0x8001, 0x8001, 0x8001, 0x8001, 0x0005, 0x0101, 0x0005, 0x0005, 0x0101, 0x0101, 0x8001, 0x0005, 0x0101,
     0x0005, 0x0005, 0x0101, 0x0101, 0x0005, 0x0005, 0x8001, 0x8001, 0x0041, 0x0101, 0x0005, 0x0101, 0x8001,
     0x8001, 0x0005, 0x0101, 0x0005, 0x0005, 0x0005, 0x8001, 0x8001, 0x0041, 0x0041, 0x0005, 0x0041, 0x0101,
     0x8001, 0x8001, 0x0005, 0x0005, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x0005, 0x0005, 0x8001},
    {0x8009, 0x0109, 0x8101, 0x8009, 0x8101, 0x8009, 0x8009, 0x8101, 0x8101, 0x8101, 0x8041, 0x8041, 0x8041,
     0x8021, 0x8009, 0x0109, 0x8009, 0x0109, 0x8101, 0x8009, 0x8009, 0x0109, 0x8041, 0x0501, 0x0029, 0x8101,
     0x0141, 0x0441, 0x8101, 0x8021, 0x8401, 0x8101, 0x8101, 0x8009, 0x8009, 0x0421, 0x0441, 0x0501, 0x0301,
     0x8401, 0x8041, 0x8009, 0x8101, 0x8021, 0x8009, 0x8041, 0x8041, 0x8101, 0x8009, 0x8009, 0x8021, 0x8021,
     0x8021, 0x8101, 0x8021, 0x8401, 0x8021, 0x8401, 0x8101, 0xa001, 0x8009, 0x9001, 0x8009, 0x0109},
};

typedef unsigned __int128 Bits;
typedef int32_t Ints4 __attribute__((ext_vector_type(4)));

static uint32_t take(Bits *bits, uint32_t count) {
    uint32_t value = (uint32_t)*bits & ((1U << count) - 1);
    *bits >>= count;
    return value;
}

typedef struct Partition {
    uint32_t subsets, anchors;
} Partition;

static Partition partition_of(uint32_t subset_count, uint32_t number) {
    if (subset_count == 1) return (Partition){.anchors = 1};
    return (Partition){.subsets = PARTITIONS[subset_count - 2][number], .anchors = ANCHORS[subset_count - 2][number]};
}

// Each out of 64.
static void take_weights(Bits *bits, uint32_t width, uint32_t anchors, int32_t weights[16]) {
    uint32_t last = (1U << width) - 1;
    for (int i = 0; i < 16; i++)
        weights[i] = (int32_t)((take(bits, width - (anchors >> i & 1)) * 64 + last / 2) / last);
}

static Ints4 blend(const Ints4 ends[2], Ints4 weight) { return (ends[0] * (64 - weight) + ends[1] * weight + 32) >> 6; }

// In bits, but for `subsets`.
typedef struct Bc7Mode {
    uint8_t subsets, partition, rotation, swap, colour, alpha, low_bit_each, low_bit_shared, index, second_index;
} Bc7Mode;

static const Bc7Mode BC7_MODES[] = {
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

static void take_bc7_ends(Bits *bits, const Bc7Mode *mode, Ints4 ends[6]) {
    int count = 2 * mode->subsets, has_low_bit = mode->low_bit_each | mode->low_bit_shared, low_bit = 0;
    for (int channel = 0; channel < 4; channel++)
        for (int i = 0; i < count; i++)
            ends[i][channel] = (int32_t)take(bits, channel < 3 ? mode->colour : mode->alpha);
    Ints4 width =
        (Ints4){mode->colour, mode->colour, mode->colour, mode->alpha ? mode->alpha : mode->colour} + has_low_bit;
    for (int i = 0; i < count; i++) {
        if (mode->low_bit_each || (mode->low_bit_shared && i % 2 == 0)) low_bit = (int)take(bits, 1);
        ends[i] = (ends[i] << has_low_bit | low_bit) << (8 - width);
        ends[i] |= ends[i] >> width;
        if (!mode->alpha) ends[i].a = UINT8_MAX;
    }
}

void unpack_bc7(const uint8_t *block, Bytes4 texels[16]) {
    if (!block[0]) return (void)memset(texels, 0, 16 * sizeof *texels); // A reserved mode.
    Bits bits;
    memcpy(&bits, block, sizeof bits);
    const Bc7Mode *mode = &BC7_MODES[__builtin_ctz(block[0])];
    take(&bits, (uint32_t)(mode - BC7_MODES) + 1);
    Partition partition = partition_of(mode->subsets, take(&bits, mode->partition));
    uint32_t rotation = take(&bits, mode->rotation), swap = take(&bits, mode->swap);
    Ints4 ends[6] = {};
    int32_t weights[2][16];
    take_bc7_ends(&bits, mode, ends);
    take_weights(&bits, mode->index, partition.anchors, weights[0]);
    if (mode->second_index) take_weights(&bits, mode->second_index, partition.anchors, weights[1]);
    for (int i = 0; i < 16; i++) {
        Ints4 weight = weights[swap][i];
        weight.a = weights[mode->second_index && !swap][i];
        Ints4 colour = blend(&ends[2 * (partition.subsets >> 2 * i & 3)], weight);
        colour = rotation == 1 ? colour.agbr : rotation == 2 ? colour.rabg : rotation == 3 ? colour.rgab : colour;
        texels[i] = __builtin_convertvector(colour, Bytes4);
    }
}

// By the five bits that name a mode, the fields that follow: a channel, an end (w, x, y or z), and the first and last
// bit in hexadecimal. Modes 0 and 1 are named by two bits.
static const char *const BC6H_LAYOUTS[32] = {
    [0] = "gy44 by44 bz44 rw09 gw09 bw09 rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry04 bz22 rz04 bz33 ",
    [1] = "gy55 gz45 rw06 bz01 by44 gw06 by55 bz22 gy44 bw06 bz33 bz54 rx05 gy03 gx05 gz03 bx05 by03 ry05 rz05 ",
    [2] = "rw09 gw09 bw09 rx04 rwaa gy03 gx03 gwaa bz00 gz03 bx03 bwaa bz11 by03 ry04 bz22 rz04 bz33 ",
    [6] = "rw09 gw09 bw09 rx03 rwaa gz44 gy03 gx04 gwaa gz03 bx03 bwaa bz11 by03 ry03 bz00 bz22 rz03 gy44 bz33 ",
    [10] = "rw09 gw09 bw09 rx03 rwaa by44 gy03 gx03 gwaa bz00 gz03 bx04 bwaa by03 ry03 bz12 rz03 bz43 ",
    [14] = "rw08 by44 gw08 gy44 bw08 bz44 rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry04 bz22 rz04 bz33 ",
    [18] = "rw07 gz44 by44 gw07 bz22 gy44 bw07 bz34 rx05 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry05 rz05 ",
    [22] = "rw07 bz00 by44 gw07 gy54 bw07 gz55 bz44 rx04 gz44 gy03 gx05 gz03 bx04 bz11 by03 ry04 bz22 rz04 bz33 ",
    [26] = "rw07 bz11 by44 gw07 by55 gy44 bw07 bz54 rx04 gz44 gy03 gx04 bz00 gz03 bx05 by03 ry04 bz22 rz04 bz33 ",
    [30] = "rw05 gz44 bz01 by44 gw05 gy55 by55 bz22 gy44 bw05 gz55 bz33 bz54 rx05 gy03 gx05 gz03 bx05 by03 ry05 rz05 ",
    [3] = "rw09 gw09 bw09 rx09 gx09 bx09 ",
    [7] = "rw09 gw09 bw09 rx08 rwaa gx08 gwaa bx08 bwaa ",
    [11] = "rw09 gw09 bw09 rx07 rwba gx07 gwba bx07 bwba ",
    [15] = "rw09 gw09 bw09 rx03 rwfa gx03 gwfa bx03 bwfa ",
};

static int hex_digit(char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; }

static void take_fields(Bits *bits, const char *layout, Ints4 ends[4], Ints4 widths[4]) {
    for (; *layout; layout += sizeof "rw09") {
        int channel = layout[0] == 'r' ? 0 : layout[0] == 'g' ? 1 : 2, end = layout[1] - 'w';
        int first = hex_digit(layout[2]), last = hex_digit(layout[3]), step = last < first ? -1 : 1;
        for (int bit = first; bit != last + step; bit += step) {
            ends[end][channel] |= (int32_t)take(bits, 1) << bit;
            widths[end][channel]++;
        }
    }
}

static int32_t with_sign(int32_t value, int32_t width) { return value - (value >> (width - 1) << width); }

static int32_t widen_end(int32_t value, int32_t width, bool is_signed) {
    if (is_signed) value = with_sign(value, width);
    int32_t size = abs(value), bits = width - is_signed, top = is_signed ? INT16_MAX : UINT16_MAX;
    if (bits < 15 && size) size = size >= (1 << bits) - 1 ? top : ((size << (16 - is_signed)) + (top + 1) / 2) >> bits;
    return value < 0 ? -size : size;
}

static float finish_half(int32_t value, bool is_signed) {
    uint16_t bits = (uint16_t)(abs(value) * 31 >> (is_signed ? 5 : 6) | (value < 0) << 15);
    _Float16 half;
    memcpy(&half, &bits, sizeof half);
    return half;
}

void unpack_bc6h(const uint8_t *block, bool is_signed, Vec4 texels[16]) {
    Bits bits;
    memcpy(&bits, block, sizeof bits);
    uint32_t mode = take(&bits, block[0] & 2 ? 5 : 2), subsets = mode % 4 == 3 ? 1 : 2;
    for (int i = 0; i < 16; i++) texels[i] = vec4(0, 0, 0, 1);
    if (!BC6H_LAYOUTS[mode]) return;
    Ints4 ends[4] = {}, widths[4] = {};
    take_fields(&bits, BC6H_LAYOUTS[mode], ends, widths);
    for (uint32_t end = 2 * subsets; end--;)
        for (int channel = 0; channel < 3; channel++) {
            int32_t value = ends[end][channel], width = widths[0][channel];
            // An end that has fewer bits than the first is a difference from it.
            if (widths[end][channel] < width)
                value = (ends[0][channel] + with_sign(value, widths[end][channel])) & ((1 << width) - 1);
            ends[end][channel] = widen_end(value, width, is_signed);
        }
    Partition partition = partition_of(subsets, take(&bits, subsets == 2 ? 5 : 0));
    int32_t weights[16];
    take_weights(&bits, subsets == 2 ? 3 : 4, partition.anchors, weights);
    for (int i = 0; i < 16; i++) {
        Ints4 colour = blend(&ends[2 * (partition.subsets >> 2 * i & 3)], weights[i]);
        for (int channel = 0; channel < 3; channel++) texels[i][channel] = finish_half(colour[channel], is_signed);
    }
}
