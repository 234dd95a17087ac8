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
    XmlConverter(std::string_view text, Document& document) : lines_(text), document_(document), tree_(document.tree) {}

    void convert(pugi::xml_node root) {
        tree_.open(NodeKind::Object, root.name(), line_of(root));
        add_text("type", root.name(), root);
        fill(root);
        tree_.close();
    }

private:
    using Names = std::initializer_list<std::string_view>;

    std::uint32_t line_of(pugi::xml_node node) { return lines_.line_at(static_cast<std::size_t>(node.offset_debug())); }

    void refuse(pugi::xml_node node, std::string_view limit_name, std::size_t limit) {
        document_.fail(line_of(node), "the file " + past_limit(limit_name, limit), ErrorCode::LimitExceeded);
    }

    bool count_value(pugi::xml_node node) {
        if (!document_.load->values.take(1)) refuse(node, "values", document_.load->values.limit);
        return !document_.load->failed();
    }

    void add_text(std::string_view key, std::string_view text, pugi::xml_node node) {
        if (count_value(node)) tree_.add(NodeKind::Text, key, text, line_of(node));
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
        if (node.empty() || !count_value(node)) return;
        if (depth_ + 1 >= document_.load->limits.nesting)
            return refuse(node, "nesting", document_.load->limits.nesting);
        ++depth_;
        tree_.open(NodeKind::Object, key, line_of(node));
        fill(node);
        tree_.close();
        --depth_;
    }

    void add_list(std::string_view key, pugi::xml_node parent, Names names) {
        if (parent.empty()) return;
        tree_.open(NodeKind::List, key, line_of(parent));
        for (const pugi::xml_node child : parent.children()) {
            if (std::find(names.begin(), names.end(), child.name()) != names.end()) add_object(child.name(), child);
        }
        tree_.close_or_drop_if_empty();
    }

    /// Of a layer's <data>, or of a <chunk> in it.
    void add_cells(pugi::xml_node data) {
        if (data.child("tile").empty()) return add_text("data", text_of(data), data);
        tree_.open(NodeKind::List, "data", line_of(data));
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
        if (name == "objectgroup" || name == "group") add_text("type", name, node);
        add_attributes(node);
        add_list("properties", node.child("properties"), {"property"});

        if (name == "map") add_list("tilesets", node, {"tileset"});
        if (name == "map" || name == "group") add_list("layers", node, {"layer", "objectgroup", "group"});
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

    LineCounter lines_;
    Document& document_;
    Tree& tree_;
    std::size_t depth_ = 0;
};

}  // namespace

void parse_tiled_xml(std::string_view text, Document& document) {
    document.xml = true;
    // pugixml builds its whole tree first, so what that will hold is estimated beforehand.
    if (static_cast<std::size_t>(std::count(text.begin(), text.end(), '<')) / 2 > document.load->values.left()) {
        return document.fail(1, "the file " + past_limit("values", document.load->values.limit),
                             ErrorCode::LimitExceeded);
    }
    pugi::xml_document xml;
    const pugi::xml_parse_result result =
        xml.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result.status != pugi::status_ok) {
        return document.fail(LineCounter(text).line_at(static_cast<std::size_t>(result.offset)),
                             std::string("this is not valid XML: ") + result.description());
    }
    XmlConverter(text, document).convert(xml.document_element());
}

}  // namespace rigid::inline v1::io::detail
