// SPDX-License-Identifier: GPL-2.0

#include "destroy_order.hpp"

#include "failure.hpp"
#include "print/record_list.hpp"

#include <algorithm>

namespace restrack::cli {

std::vector<const Object*> destroy_order(const Inventory& inventory) {
    std::vector<const Object*> objects = inventory.objects();
    if (std::ranges::any_of(objects, [](const Object* object) { return !object->destroy_rank; }))
        fail("the module doesn't tell in which order objects can be destroyed: it may be too old");
    std::ranges::stable_sort(objects, std::greater(), [](const Object* object) {
        return std::tuple(object->destroy_rank, object->likeness->kind, object->id);
    });
    return objects;
}

void print_objects(Output& out, const Options& options, std::span<const Object* const> objects) {
    RecordList list(out, options, describe(Kind::summary));
    list.print(objects, [&](const Object* object) {
        const Owner& owner = *object->owner;
        list.put_text("object", describe(object->likeness->kind).name);
        list.put_number("id", object->id);
        list.put_text(options.json ? "ifname" : "dev", object->likeness->dev_name);
        if (owner.pid)
            list.put_number("pid", *owner.pid);
        list.put_text("comm", owner.kernel && !options.json ? '[' + owner.comm + ']' : owner.comm);
    });
}

} // namespace restrack::cli
