#include "display/renderer.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <stdexcept>

namespace rigid::display {
namespace {

constexpr const char* vertex_source = R"(#version 330 core
layout(location = 0) in vec4 frame;
layout(location = 1) in vec4 area;
layout(location = 2) in float radius_in;
layout(location = 3) in vec4 color_in;
layout(location = 4) in ivec3 shape_in;
uniform vec2 pane;
out vec2 place;
flat out float radius;
flat out vec4 color;
flat out ivec3 shape;

void main() {
    place = vec2((gl_VertexID & 1) == 0 ? area.x : area.z, gl_VertexID < 2 ? area.y : area.w);
    vec2 screen = frame.xy + place.x * frame.zw + place.y * vec2(-frame.w, frame.z);
    gl_Position = vec4((2.0 * screen / pane - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    radius = radius_in;
    color = color_in;
    shape = shape_in;
})";

// Coverage comes from the signed distance to the outline. The rim lies inside, so shapes that touch look it.
constexpr const char* fragment_source = R"(#version 330 core
const int solid = 0, wheel = 2, ring = 3, inked = 4;
uniform samplerBuffer edges;
uniform float pixel_ratio;
uniform float weight;
in vec2 place;
flat in float radius;
flat in vec4 color;
flat in ivec3 shape;
out vec4 result;

float coverage(float gap) { return clamp(0.5 - gap * pixel_ratio, 0.0, 1.0); }

void main() {
    float nearest = 1e30, side = 1.0;
    for (int i = 0; i < shape.y; ++i) {
        vec4 edge = texelFetch(edges, shape.x + i);
        vec2 along = edge.zw - edge.xy, offset = place - edge.xy;
        vec2 away = offset - along * clamp(dot(offset, along) / max(dot(along, along), 1e-12), 0.0, 1.0);
        nearest = min(nearest, dot(away, away));
        bool straddles = (edge.y > place.y) != (edge.w > place.y);
        if (straddles && (along.x * offset.y > along.y * offset.x) == (along.y > 0.0)) side = -side;
    }
    float gap = side * sqrt(nearest) - radius;

    float ink = shape.z == solid ? 1.0 : 1.0 - coverage(gap + 1.25 * weight);
    if (shape.z == wheel) ink = max(ink, 0.8 * coverage(length(vec2(min(place.x, 0.0), place.y)) - 0.5 * weight));
    vec4 fill = shape.z == ring ? vec4(0.0) : vec4(0.42 * color.rgb, 0.8) * color.a * color.a;
    vec4 rim = vec4(color.rgb, 1.0) * color.a;
    if (shape.z == inked) {
        fill = rim;
        rim.rgb *= 0.55;
    }
    result = mix(fill, rim, ink) * coverage(gap);
})";

void attach(GLuint program, GLenum kind, const char* source) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == 0) throw std::runtime_error(fmt::format("the driver rejects a shader: {}", log.data()));
}

GLuint link_program() {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    std::array<char, 2048> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    if (linked == 0) throw std::runtime_error(fmt::format("the driver cannot link the shaders: {}", log.data()));
    return program;
}

void add_attribute(GLuint location, GLint count, GLenum type, std::size_t offset) {
    const auto* start = std::bit_cast<const std::byte*>(offset);
    if (type == GL_INT)
        glVertexAttribIPointer(location, count, type, sizeof(Patch), start);
    else
        glVertexAttribPointer(location, count, type, GL_TRUE, sizeof(Patch), start);
    glVertexAttribDivisor(location, 1);
    glEnableVertexAttribArray(location);
}

void upload(GLenum target, GLuint buffer, std::span<const std::byte> bytes) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STREAM_DRAW);
}

}  // namespace

Renderer::Renderer() : program_(link_program()) {
    glGenVertexArrays(1, &vertex_array_);
    glGenBuffers(1, &patches_);
    glGenBuffers(1, &edges_);
    glGenTextures(1, &edge_texture_);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, patches_);
    add_attribute(0, 4, GL_FLOAT, offsetof(Patch, origin));
    add_attribute(1, 4, GL_FLOAT, offsetof(Patch, area));
    add_attribute(2, 1, GL_FLOAT, offsetof(Patch, radius));
    add_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(Patch, color));
    add_attribute(4, 3, GL_INT, offsetof(Patch, first_edge));
}

Renderer::~Renderer() {
    glDeleteTextures(1, &edge_texture_);
    glDeleteBuffers(1, &edges_);
    glDeleteBuffers(1, &patches_);
    glDeleteVertexArrays(1, &vertex_array_);
    glDeleteProgram(program_);
}

void Renderer::begin(Vec2 window, float pixel_ratio, Color background) {
    window_ = window;
    pixel_ratio_ = pixel_ratio;
    const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    glClearColor(share(background.red), share(background.green), share(background.blue), 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Renderer::paint(const Canvas& canvas, Vec2 corner) const {
    if (canvas.patches().empty()) return;
    const auto pixels = [this](float units) { return static_cast<GLint>(std::lround(units * pixel_ratio_)); };
    const Vec2 pane = canvas.pane();
    glViewport(pixels(corner.x), pixels(window_.y - corner.y - pane.y), pixels(pane.x), pixels(pane.y));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

    glUseProgram(program_);
    glUniform2f(glGetUniformLocation(program_, "pane"), pane.x, pane.y);
    glUniform1f(glGetUniformLocation(program_, "pixel_ratio"), pixel_ratio_);
    glUniform1f(glGetUniformLocation(program_, "weight"), canvas.weight());
    glBindVertexArray(vertex_array_);
    upload(GL_ARRAY_BUFFER, patches_, std::as_bytes(canvas.patches()));
    upload(GL_TEXTURE_BUFFER, edges_, std::as_bytes(canvas.edges()));
    glBindTexture(GL_TEXTURE_BUFFER, edge_texture_);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, edges_);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(canvas.patches().size()));
}

void check_gl(std::string_view during) {
    if (const GLenum error = glGetError(); error != GL_NO_ERROR)
        throw std::runtime_error(fmt::format("OpenGL error {:#06x} while drawing {}", error, during));
}

}  // namespace rigid::display
