#include "image/image.h"

namespace dotbake {

Image cropped(const Image& image, const Rect& area) {
    Image result(area);
    const Rect shared = intersection(image.rect, area);
    for (int y = shared.top; y < shared.bottom; ++y) {
        std::copy_n(&image.at(shared.left, y), shared.width(), &result.at(shared.left, y));
    }
    return result;
}

Image enlarged(const Image& image, int factor) {
    Image result(scaled(image.rect, factor));
    for (int y = result.rect.top; y < result.rect.bottom; ++y) {
        for (int x = image.rect.left; x < image.rect.right; ++x) {
            std::fill_n(&result.at(x * factor, y), factor, image.at(x, floor_divide(y, factor)));
        }
    }
    return result;
}

Image with_bleed(const Image& image, const Rect& limit) {
    Image wide = cropped(image, grown(image.rect, 1));
    const auto ring = ring_offsets(wide.width());
    for (int y = image.rect.top; y < image.rect.bottom; ++y) {
        Rgba* pixel = &wide.at(image.rect.left, y);
        for (int x = 0; x < image.width(); ++x, ++pixel) {
            // Inner pixels are the many, and are passed with one branch.
            const int around = pixel[-1].a & pixel[1].a & pixel[ring[2]].a & pixel[ring[3]].a;
            if ((pixel->a & ~around) == 0) continue;
            for (const int offset : ring) {
                if (pixel[offset].word() == 0) pixel[offset] = {pixel->r, pixel->g, pixel->b, 0};
            }
        }
    }
    const Rect kept = intersection(wide.rect, limit);
    return kept == wide.rect ? std::move(wide) : cropped(wide, kept);
}

Rect opaque_bounds(const Image& image) {
    Rect bounds;
    for (int y = image.rect.top; y < image.rect.bottom; ++y) {
        int left = image.rect.left;
        int right = image.rect.right;
        while (left < right && image.at(left, y).a == 0) ++left;
        while (left < right && image.at(right - 1, y).a == 0) --right;
        bounds = enclosing({left, y, right, y + 1}, bounds);
    }
    return bounds.empty() ? Rect{} : bounds;
}

}  // namespace dotbake
