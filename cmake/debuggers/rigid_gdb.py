"""Views of rigid's handles, vectors and shapes for GDB: `source rigid_gdb.py`."""
import gdb
import gdb.printing


class Handle:
    def __init__(self, value):
        self.kind = value.type.strip_typedefs().unqualified().name.rpartition("::")[2]
        self.id = int(value["id_"])

    def to_string(self):
        if self.id == 0:
            return f"null {self.kind}"
        return f"{self.kind} {self.id & 0xFFFFFFFF} (generation {self.id >> 32})"


class Vec2:
    def __init__(self, value):
        self.value = value

    def to_string(self):
        return f"({float(self.value['x']):g}, {float(self.value['y']):g})"


class Shape:
    def __init__(self, value):
        # Every standard library keeps a shared_ptr's address first.
        pointer = value["data_"].type.strip_typedefs().template_argument(0).pointer()
        self.data = value["data_"].address.cast(pointer.pointer()).dereference().dereference()

    def to_string(self):
        if not self.data.type.strip_typedefs().fields():
            return "Shape (build rigid with -g to see inside)"
        return str(self.data["kind"]).rpartition("::")[2]

    def children(self):
        if self.data.type.strip_typedefs().fields():
            yield from ((name, self.data[name]) for name in ("radius", "bounds", "points", "holes"))


printers = gdb.printing.RegexpCollectionPrettyPrinter("rigid")
printers.add_printer("handle", r"^rigid::v1::(Body|Collider|\w*Joint)$", Handle)
printers.add_printer("Vec2", r"^rigid::v1::(\w+::)?Vec2$", Vec2)
printers.add_printer("Shape", r"^rigid::v1::Shape$", Shape)
gdb.printing.register_pretty_printer(None, printers, replace=True)
