// Tiled's XML and JSON hold the same things under nearly the same names. This arranges the first as the second, so that
// one reader serves both. The only file that includes pugixml.
#include <pugixml.hpp>

#include <algorithm>
#include <initializer_list>

#include "io/text.hpp"
#include "io/tree.hpp"

namespace rigid::inline v1::io::detail {
namespace {

class XmlConverter {
public:
    explicit XmlConverter(Document& document) : document_(document), tree_(document.tree) {}

    void convert(pugi::xml_node root) {
        tree_.open(NodeKind::Object, root.name(), offset_of(root));
        add_text("type", root.name(), root);
        fill(root);
        tree_.close();
    }

private:
    using Names = std::initializer_list<std::string_view>;

    static std::size_t offset_of(pugi::xml_node node) { return static_cast<std::size_t>(node.offset_debug()); }

    void add_text(std::string_view key, std::string_view text, pugi::xml_node node) {
        if (document_.admit(offset_of(node), 0)) tree_.add(NodeKind::Text, key, text, offset_of(node));
    }

    void add_attributes(pugi::xml_node node) {
        for (const pugi::xml_attribute attribute : node.attributes())
            add_text(attribute.name(), attribute.value(), node);
    }

    /// Comments and CDATA may split it.
    static std::string text_of(pugi::xml_node node) {
        std::string text;
        for (const pugi::xml_node child : node.children()) text += child.value();
        return text;
    }

    void add_object(std::string_view key, pugi::xml_node node) {
        if (node.empty() || !document_.admit(offset_of(node), depth_ + 1)) return;
        ++depth_;
        tree_.open(NodeKind::Object, key, offset_of(node));
        fill(node);
        tree_.close();
        --depth_;
    }

    void add_list(std::string_view key, pugi::xml_node parent, Names names) {
        if (parent.empty()) return;
        tree_.open(NodeKind::List, key, offset_of(parent));
        for (const pugi::xml_node child : parent.children()) {
            if (std::find(names.begin(), names.end(), child.name()) != names.end()) add_object(child.name(), child);
        }
        tree_.close_or_drop_if_empty();
    }

    /// Of a layer's <data>, or of a <chunk> in it.
    void add_cells(pugi::xml_node data) {
        if (data.child("tile").empty()) return add_text("data", text_of(data), data);
        tree_.open(NodeKind::List, "data", offset_of(data));
        for (const pugi::xml_node tile : data.children("tile"))
            add_text("gid", tile.attribute("gid").as_string("0"), tile);
        tree_.close();
    }

    void fill_tile_layer(pugi::xml_node data) {
        if (data.empty()) return;
        add_attributes(data);
        if (data.child("chunk").empty()) return add_cells(data);
        add_list("chunks", data, {"chunk"});
    }

    void fill_object(pugi::xml_node object) {
        for (const char* shape : {"ellipse", "capsule", "point", "text"}) {
            if (!object.child(shape).empty()) add_text(shape, "true", object);
        }
        for (const char* shape : {"polygon", "polyline"}) {
            const pugi::xml_node line = object.child(shape);
            if (!line.empty()) add_text(shape, line.attribute("points").value(), line);
        }
    }

    void fill_tile(pugi::xml_node tile) {
        for (const auto& [key, name] : {std::pair{"imagewidth", "width"}, std::pair{"imageheight", "height"}}) {
            const pugi::xml_attribute size = tile.child("image").attribute(name);
            if (!size.empty()) add_text(key, size.value(), tile.child("image"));
        }
        add_object("objectgroup", tile.child("objectgroup"));
    }

    void fill_property(pugi::xml_node property) {
        const std::string_view type = property.attribute("type").value();
        if (type == "list") return add_list("value", property, {"item"});
        if (type != "class" && property.attribute("value").empty()) add_text("value", text_of(property), property);
    }

    void fill(pugi::xml_node node) {
        const std::string_view name = node.name();
        if (name == "layer") add_text("type", "tilelayer", node);
        if (name == "objectgroup" || name == "imagelayer" || name == "group") add_text("type", name, node);
        add_attributes(node);
        add_list("properties", node.child("properties"), {"property"});

        if (name == "map") add_list("tilesets", node, {"tileset"});
        if (name == "map" || name == "group") add_list("layers", node, {"layer", "objectgroup", "imagelayer", "group"});
        if (name == "layer") fill_tile_layer(node.child("data"));
        if (name == "chunk") add_cells(node);
        if (name == "objectgroup") add_list("objects", node, {"object"});
        if (name == "object") fill_object(node);
        if (name == "tile") fill_tile(node);
        if (name == "property" || name == "item") fill_property(node);
        if (name == "tileset") {
            add_object("tileoffset", node.child("tileoffset"));
            add_list("tiles", node, {"tile"});
        }
        if (name == "template") {
            add_object("tileset", node.child("tileset"));
            add_object("object", node.child("object"));
        }
    }

    Document& document_;
    Tree& tree_;
    std::size_t depth_ = 1;
};

}  // namespace

void parse_tiled_xml(Document& document) {
    const std::string& text = document.text;
    document.xml = true;
    // pugixml builds its whole tree first, at 64 bytes an element and 40 an attribute.
    const auto count = [&](char letter) {
        return static_cast<std::uint64_t>(std::count(text.begin(), text.end(), letter));
    };
    if (const Allowance& memory = document.load->expanded_bytes; 64 * count('<') + 40 * count('=') > memory.limit)
        return document.fail(0, "the file " + past_limit(memory.name, memory.limit), ErrorCode::LimitExceeded);
    pugi::xml_document xml;
    const pugi::xml_parse_result result = xml.load_buffer(text.data(), text.size());
    // pugixml converts a declared Latin-1, but takes UTF-8 on trust.
    if (const std::size_t valid = valid_utf8(text); valid < text.size() && result.encoding == pugi::encoding_utf8)
        return document.fail(valid, "this is not text in UTF-8 or UTF-16");
    if (result.status != pugi::status_ok) {
        return document.fail(static_cast<std::size_t>(result.offset),
                             std::string("this is not valid XML: ") + result.description());
    }
    XmlConverter(document).convert(xml.document_element());
}

}  // namespace rigid::inline v1::io::detail
