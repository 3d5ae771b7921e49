// Groups of indices that can be joined. A group is known by its lowest member.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace dotbake {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    int find(int member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    void join(int a, int b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<int> parents_;
};

}  // namespace dotbake
