"""Shows Doxygen a header as its users see it: without inline namespaces or namespace detail, and with its plain
comments as documentation of the file and of groups of members."""
import re
import sys
from pathlib import Path

HIDDEN = [
    r"^namespace ([\w:]*\bdetail\b[\w:]*) \{\n([^{}]*\}|(?s:.*?)^\}  // namespace \1)$",
    r"^namespace \w+ = detail::.*",
    r"^#include .*/detail/.*",
    r"^ +friend .*\bdetail::.*;$",
    r"^inline [^(\n]*\bdetail::[\w:]+\((.*\}|(?s:.*?)^\})$",  # A definition outside its namespace.
    r"^    \w+\([^)\n]*\bdetail::.*\n?.*\{\}$",  # A constructor that only the library can call.
    r"^template <.*>\nstruct std::hash<(?s:.*?)(\{\}|^\});$",
]
OPENING_COMMENT = re.compile(r"\A(//.*\n)*")
HEADING = re.compile(r"^    // ---- (.+?) ----\n\n?((?:    // (?!----|NOLINT).*\n)*)", re.M)


def as_documentation(comment: str) -> str:
    return re.sub(r"^( *)//(?!/)", r"\1///", comment, flags=re.M)


def as_group(heading: re.Match[str]) -> str:
    title, _, rest = heading[1].partition(". ")
    return f"    /// \\name {title}\n    /// {rest}\n{as_documentation(heading[2])}\n"


def with_public_handle(text: str) -> str:
    """Handle is private by name, but its members are those of every handle."""
    if re.search(r"^class Handle\b", text, re.M):
        text = re.sub(r"^struct \w+(;| \{.*?^\};)$", "", text.replace("rigid::detail", "rigid"), flags=re.M | re.S)
    return text.replace("detail::Handle<", "Handle<")


def filtered(text: str) -> str:
    text = with_public_handle(re.sub(r"::inline \w+", "", text))
    for pattern in HIDDEN:
        text = re.sub(pattern, "", text, flags=re.M)
    text = re.sub(r"^(    // ---- .*[^-\n])\n    // (.* ----)$", r"\1 \2", text, flags=re.M)
    text = HEADING.sub(as_group, text)
    return OPENING_COMMENT.sub(lambda found: f"/// \\file\n{as_documentation(found[0])}\n", text, count=1)


if __name__ == "__main__":
    sys.stdout.buffer.write(filtered(Path(sys.argv[1]).read_text(encoding="utf-8")).encode())
