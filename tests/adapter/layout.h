// SPDX-License-Identifier: GPL-2.0
// Fields of the firmware's commands and contexts. Their layouts come from the kernel's mlx5_ifc.h,
// in which each member is an array with an element for each bit of the field.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16, __be16;
typedef uint32_t u32, __be32;
typedef uint64_t u64;

#define DECLARE_FLEX_ARRAY(type, name) type name[0]
#include <linux/mlx5/mlx5_ifc.h>

#define BIT_OFFSET(type, field) offsetof(struct mlx5_ifc_##type##_bits, field)
#define BIT_WIDTH(type, field) sizeof(((struct mlx5_ifc_##type##_bits*)0)->field)
#define SIZE_OF(type) (sizeof(struct mlx5_ifc_##type##_bits) / 8)

#define AT(type, base, field) ((base) + BIT_OFFSET(type, field) / 8)
#define GET(type, base, field) get_bits(base, BIT_OFFSET(type, field), BIT_WIDTH(type, field))
#define SET(type, base, field, value)                                                              \
    set_bits(base, BIT_OFFSET(type, field), BIT_WIDTH(type, field), value)
#define COPY(type, to, from, field) SET(type, to, field, GET(type, from, field))

static inline u64 get_bits(const u8* base, size_t first, size_t width) {
    u64 value = 0;
    for (size_t bit = first; bit < first + width; bit++)
        value = value << 1 | (base[bit / 8] >> (7 - bit % 8) & 1);
    return value;
}

static inline void set_bits(u8* base, size_t first, size_t width, u64 value) {
    for (size_t bit = first + width; bit-- > first; value >>= 1)
        base[bit / 8] = (base[bit / 8] & ~(0x80 >> bit % 8)) | (value & 1) << (7 - bit % 8);
}

// Where DEVX commands name their memory, in bytes. The kernel's header calls these reserved.
enum {
    CQC_DOORBELL_UMEM = 0x4,
    QPC_DOORBELL_UMEM = 0xe4,
    CREATE_CQ_UMEM_OFFSET = 0x50,
    CREATE_CQ_UMEM = 0x58,
    CREATE_MKEY_UMEM = 0x64,
    CREATE_MKEY_UMEM_OFFSET = 0x68,
};
