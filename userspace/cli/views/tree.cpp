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

void append(Ids& ids, Object::Id id) {
    if (id)
        ids.push_back(*id);
}

class Grower {
public:
    Grower(const Inventory& inventory, bool fold) : fold_(fold) {
        for (const Object* object : inventory.objects()) {
            if (const Object* parent = inventory.parent_of(*object)) {
                children_[parent].push_back(object);
                if (parent->likeness->kind == Kind::pd)
                    users_[parent].push_back(object);
            } else {
                roots_[*object->owner].push_back(object);
            }
            // As in the kernel's count, a QP that sends and receives on one CQ uses it twice.
            const std::uint32_t device = object->likeness->dev_index;
            for (const Object* used : {inventory.find(Kind::cq, device, object->send_cq),
                                       inventory.find(Kind::cq, device, object->recv_cq),
                                       inventory.find(Kind::srq, device, object->srq)})
                if (used)
                    users_[used].push_back(object);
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

    /// Keeps the one busy PD out of a fold of idle ones.
    [[nodiscard]] unsigned kinds_around(const Object* object) const {
        unsigned kinds = object->likeness->kind != Kind::mr && object->amount != 0 ? 1 : 0;
        for (const Relation* relation : {&children_, &users_})
            for (const Object* other : related(*relation, object))
                kinds |= 1U << static_cast<unsigned>(other->likeness->kind);
        return kinds;
    }

    [[nodiscard]] std::vector<Branch> branches(const Objects& siblings) const {
        std::map<std::tuple<const Likeness*, const Owner*, unsigned>, Objects> sets;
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
            append(branch.cqs, object->send_cq);
            append(branch.cqs, object->recv_cq);
            append(branch.srqs, object->srq);

            const auto users = related(users_, object);
            for (const Object* user : users)
                branch.used_by[user->likeness->kind].push_back(user->id);
            if (branch.likeness->kind == Kind::mr)
                branch.bytes += object->amount;
            else if (object->amount > users.size())
                branch.other_users += object->amount - users.size();

            const auto own = related(children_, object);
            children.insert(children.end(), own.begin(), own.end());
        }
        std::sort(branch.ids.begin(), branch.ids.end());
        tidy(branch.cqs);
        tidy(branch.srqs);
        for (auto& [kind, ids] : branch.used_by)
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
