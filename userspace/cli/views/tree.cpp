// SPDX-License-Identifier: GPL-2.0

#include "tree.hpp"

#include <algorithm>
#include <unordered_map>

namespace restrack::cli {
namespace {

using Objects = std::vector<const Object*>;

void tidy(Ids& ids) {
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

class Grower {
public:
    Grower(const Inventory& inventory, bool fold) : fold_(fold) {
        for (const Object* object : inventory.objects()) {
            const auto use = [&](Target target) {
                const Object* used = inventory.find(object->likeness->dev_index, target);
                if (used && object_kind(target.kind).shows_users())
                    users_[used].push_back(object);
                return used;
            };
            // As in the kernel's count, a QP that sends and receives on one CQ uses it twice.
            std::ranges::for_each(object->uses, use);
            const Object* parent = object->parent ? use(*object->parent) : nullptr;
            (parent ? children_[parent] : roots_[*object->owner]).push_back(object);
        }
    }

    [[nodiscard]] std::vector<Trunk> trunks() const {
        std::vector<Trunk> trunks;
        trunks.reserve(roots_.size());
        for (const auto& [owner, objects] : roots_)
            trunks.push_back({objects.front()->owner, branches(objects)});
        return trunks;
    }

private:
    using Relation = std::unordered_map<const Object*, Objects>;

    static std::span<const Object* const> related(const Relation& relation, const Object* object) {
        const auto found = relation.find(object);
        return found == relation.end() ? std::span<const Object* const>() : found->second;
    }

    /// A bit for each kind among an object's children and users, and bit 0 if the kernel counts
    /// any user. Only objects with the same bits fold, so one busy PD stands out from idle ones.
    [[nodiscard]] std::uint64_t kinds_around(const Object* object) const {
        std::uint64_t bits = object->users != 0 ? 1 : 0;
        for (const Relation* relation : {&children_, &users_})
            for (const Object* other : related(*relation, object))
                bits |= 2ULL << (&object_kind(other->likeness->kind) - object_kinds().data());
        return bits;
    }

    [[nodiscard]] std::vector<Branch> branches(const Objects& siblings) const {
        std::map<std::tuple<const Likeness*, const Owner*, std::uint64_t>, Objects> sets;
        for (const Object* object : siblings)
            sets[{object->likeness, object->owner, kinds_around(object)}].push_back(object);

        std::vector<Branch> result;
        for (const auto& [key, alike] : sets) {
            if (fold_ && alike.size() > most_unfolded)
                result.push_back(branch(alike));
            else
                for (const Object* object : alike)
                    result.push_back(branch({object}));
        }
        const auto place = [](const Branch& branch) {
            return std::tuple(branch.likeness->dev_index, branch.likeness->kind, branch.ids[0]);
        };
        std::sort(result.begin(), result.end(),
                  [&](const Branch& a, const Branch& b) { return place(a) < place(b); });
        return result;
    }

    [[nodiscard]] Branch branch(const Objects& alike) const {
        Branch branch;
        branch.owner = alike[0]->owner;
        branch.likeness = alike[0]->likeness;
        branch.addresses = alike.size() == 1 ? alike[0]->addresses : nullptr;

        Objects children;
        for (const Object* object : alike) {
            branch.ids.push_back(object->id);
            branch.bytes += object->bytes;
            for (const Target& target : object->uses)
                branch.uses[target.kind].push_back(target.id);

            const auto users = related(users_, object);
            for (const Object* user : users)
                branch.used_by[user->likeness->kind].push_back(user->id);
            if (object->users > users.size())
                branch.other_users += object->users - users.size();

            const auto own = related(children_, object);
            children.insert(children.end(), own.begin(), own.end());
        }
        std::sort(branch.ids.begin(), branch.ids.end());
        for (auto* relation : {&branch.uses, &branch.used_by})
            for (auto& [kind, ids] : *relation)
                tidy(ids);
        branch.children = branches(children);
        return branch;
    }

    bool fold_;
    std::map<Owner, Objects> roots_;
    Relation children_;
    Relation users_;
};

} // namespace

std::vector<Trunk> grow_tree(const Inventory& inventory, bool fold) {
    return Grower(inventory, fold).trunks();
}

} // namespace restrack::cli
