"""The ctypes declarations against the C headers, by the word of the C compiler."""

import ctypes
import inspect
import os
import re
import subprocess

import fragsynth
import pytest
from conftest import ROOT
from fragsynth import _abi

INCLUDE = ROOT / "src/include"
HEADERS = re.sub(r"/\*.*?\*/", "", "".join(
    path.read_text() for path in INCLUDE.glob("fragsynth/*.h")), flags=re.S)
C_TYPES = {ctypes.c_int: "int", ctypes.c_uint: "unsigned", ctypes.c_bool: "bool",
           ctypes.c_float: "float", ctypes.c_double: "double", ctypes.c_uint64: "uint64_t",
           ctypes.c_uint8: "uint8_t", ctypes.c_char: "char", None: "void"}


def c_name(struct):
    return "fsy" + re.sub("([A-Z])", r"_\1", struct.__name__).lower()


STRUCTS = {c_name(kind): kind for kind in vars(_abi).values()
           if inspect.isclass(kind) and ctypes.Structure in kind.__bases__}


def compile_facts(facts):
    source = "#include <fragsynth.h>\n" + "".join(
        f'_Static_assert({fact}, "see src/bindings/python/fragsynth/_abi.py");\n' for fact in facts)
    with open("facts.c", "w") as file:
        file.write(source)
    done = subprocess.run([os.environ.get("CC", "cc"), "-std=c11", "-fsyntax-only", f"-I{INCLUDE}",
                           "facts.c"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def split_arguments(text):
    return [] if text == "void" else [part.strip() for part in text.split(",")]


def agrees(declared, kind):
    """Whether a C declaration, with or without its name, has that ctypes type."""
    base = re.sub(r"\bconst\b", "", declared).replace("*", " ").split()[0]
    depth = declared.count("*") + declared.count("[")
    kind = ctypes.POINTER(ctypes.c_char) if kind is ctypes.c_char_p else kind
    while depth and hasattr(kind, "contents"):
        kind, depth = kind._type_, depth - 1
    if kind is ctypes.c_void_p:
        return depth == 1
    base = {"size_t": "uint64_t", "fsy_light": "uint64_t", "uint32_t": "unsigned"}.get(base, base)
    base = "int" if f"typedef enum {base} " in HEADERS else base
    return depth == 0 and base == (C_TYPES.get(kind) or c_name(kind))


def assert_signature(name, result, arguments, kinds):
    declared = [result, *split_arguments(arguments)]
    assert len(declared) == len(kinds), name
    for text, kind in zip(declared, kinds):
        assert agrees(text, kind), f"{name}: {text} is not {kind}"


def body_of(name):
    return re.search(r"typedef struct %s {(.*?)}" % name, HEADERS, re.S)[1]


def test_structs_have_the_headers_fields_in_order():
    for name, struct in STRUCTS.items():
        body = re.sub(r"\(\*(\w+)\)\(.*?\)", r"\1", body_of(name), flags=re.S)
        declared = re.findall(r"(\w+)(?:\[\w+\])*\s*[,;]", body)
        assert [field for field, _ in struct._fields_] == declared, f"update {name} in _abi.py"


def test_fields_have_the_compilers_places_and_types(folder):
    facts = []
    for name, struct in STRUCTS.items():
        facts.append(f"sizeof({name}) == {ctypes.sizeof(struct)}")
        for field, kind in struct._fields_:
            value = f"(({name} *)0)->{field}"
            facts += [f"offsetof({name}, {field}) == {getattr(struct, field).offset}",
                      f"sizeof {value} == {ctypes.sizeof(kind)}",
                      f"_Generic({value}, float: 1, default: 0) == {int(kind is ctypes.c_float)}"]
    compile_facts(facts)


def test_constants_and_enums_are_the_headers(folder):
    facts = [f"FSY_{name} == {value}" for name, value in vars(_abi).items()
             if name.isupper() and isinstance(value, (int, float))]
    for start, names in _abi.ENUMS.items():
        facts += [f"FSY_{start}_{name.upper()} == {index}" for index, name in enumerate(names)]
        assert len(re.findall(rf"\bFSY_{start}_\w+\s*[,=}}]", HEADERS)) == len(names), start
    in_order = "OK BAD_ARGUMENT NO_DEVICE OUT_OF_MEMORY GPU_ERROR GPU_RESET", "U8 U16 F32"
    compile_facts(facts + [f"FSY_{name} == {index}" for names in in_order
                           for index, name in enumerate(names.split())])


def test_functions_and_callbacks_have_the_headers_signatures():
    flat = " ".join(HEADERS.split())
    for name, kinds in _abi.FUNCTIONS.items():
        found = re.search(rf"FSY_API ([\w *]+?) ?\bfsy_{name}\((.*?)\);", flat)
        assert_signature(name, found[1], found[2], kinds)
    for name, struct in STRUCTS.items():
        for field, kind in struct._fields_:
            if hasattr(kind, "_argtypes_"):
                found = re.search(rf"(\w+) \(\*{field}\)\((.*?)\)", body_of(name), re.S)
                assert_signature(field, found[1], found[2], (kind._restype_, *kind._argtypes_))


def test_the_version_is_the_librarys():
    assert f'FSY_VERSION "{fragsynth.__version__}"' in HEADERS


def test_a_library_of_another_version_is_refused(monkeypatch):
    monkeypatch.setattr(_abi, "VERSION", "0.2.0")
    with pytest.raises(fragsynth.LibraryError, match="this package needs 0.2.0"):
        _abi.library.__wrapped__()
