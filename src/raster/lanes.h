// Short names for Highway's vectors. Highway includes this once for each processor type.
// Only operations that round alike everywhere belong here: no fused multiply-add, no estimates.
#if defined(DOTBAKE_RASTER_LANES_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DOTBAKE_RASTER_LANES_H
#undef DOTBAKE_RASTER_LANES_H
#else
#define DOTBAKE_RASTER_LANES_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace dotbake::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int most_lanes = 16;
using DF = hn::CappedTag<float, most_lanes>;
using DI = hn::RebindToSigned<DF>;
using F = hn::Vec<DF>;
using I = hn::Vec<DI>;
using IntMask = hn::Mask<DI>;

HWY_INLINE int lanes() {
    return static_cast<int>(hn::Lanes(DF()));
}

HWY_INLINE F splat(float value) {
    return hn::Set(DF(), value);
}
HWY_INLINE I splat(std::int32_t value) {
    return hn::Set(DI(), value);
}
HWY_INLINE F load(const float* from) {
    return hn::LoadU(DF(), from);
}
HWY_INLINE I load(const std::int32_t* from) {
    return hn::LoadU(DI(), from);
}
HWY_INLINE void store(F value, float* to) {
    hn::StoreU(value, DF(), to);
}
HWY_INLINE void store(I value, std::int32_t* to) {
    hn::StoreU(value, DI(), to);
}
HWY_INLINE F gather(const float* base, I index) {
    return hn::GatherIndex(DF(), base, index);
}
HWY_INLINE I gather(const std::int32_t* base, I index) {
    return hn::GatherIndex(DI(), base, index);
}

HWY_INLINE F to_float(I value) {
    return hn::ConvertTo(DF(), value);
}
HWY_INLINE I truncated(F value) {
    return hn::ConvertTo(DI(), value);
}
HWY_INLINE IntMask int_mask(hn::Mask<DF> mask) {
    return hn::RebindMask(DI(), mask);
}
HWY_INLINE hn::Mask<DF> float_mask(IntMask mask) {
    return hn::RebindMask(DF(), mask);
}

// Integer arithmetic that wraps around on every target.
using DU = hn::RebindToUnsigned<DF>;
HWY_INLINE I times(I a, I b) {
    return hn::BitCast(DI(), hn::Mul(hn::BitCast(DU(), a), hn::BitCast(DU(), b)));
}
HWY_INLINE I dot2(I a, I x, I b, I y) {
    return hn::Add(times(a, x), times(b, y));
}

HWY_INLINE F dot2(F a, F x, F b, F y) {
    return hn::Add(hn::Mul(a, x), hn::Mul(b, y));
}
HWY_INLINE F add_scaled(F sum, F value, F scale) {
    return hn::Add(sum, hn::Mul(value, scale));
}
HWY_INLINE F dot3(F a, F b, F c, F x, F y, F z) {
    return add_scaled(dot2(a, x, b, y), c, z);
}
HWY_INLINE float least(F value) {
    return hn::GetLane(hn::MinOfLanes(DF(), value));
}
HWY_INLINE float greatest(F value) {
    return hn::GetLane(hn::MaxOfLanes(DF(), value));
}

// Bit i is set where lane i is true.
HWY_INLINE unsigned mask_bits(IntMask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(DI(), mask, bytes.data());
    return bytes[0] | static_cast<unsigned>(bytes[1]) << 8;
}

// a * x + b * y to a float's precision. Where that sum is small, floats may have lost all of it
// in cancelling, but then the wrapped integer sum is exact.
HWY_INLINE F wide_dot2(I a, I x, I b, I y) {
    const F rough = dot2(to_float(a), to_float(x), to_float(b), to_float(y));
    return hn::IfThenElse(hn::Lt(hn::Abs(rough), splat(0x1p30F)), to_float(dot2(a, x, b, y)),
                          rough);
}

}  // namespace dotbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
