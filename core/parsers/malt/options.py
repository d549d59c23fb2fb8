"""MaltParser's settings, and the flags that they become."""

import math

from core.errors import ParserError
from core.parsers.interface import Option, Settings

ALGORITHMS = {
    "nivreeager": "Nivre arc-eager",
    "nivrestandard": "Nivre arc-standard",
    "stackproj": "Stack, projective",
    "stackeager": "Stack, eager swap (non-projective)",
    "stacklazy": "Stack, lazy swap (non-projective)",
    "covproj": "Covington, projective",
    "covnonproj": "Covington, non-projective",
    "planar": "Planar",
    "2planar": "2-planar",
}
MARKINGS = {
    "none": "Off",
    "baseline": "Lift only",
    "head": "Mark the head",
    "path": "Mark the path",
    "head+path": "Mark head and path",
}
COVERED_ROOTS = {
    "none": "Like any word",
    "ignore": "Ignore",
    "left": "Attach to the left end",
    "right": "Attach to the right end",
    "head": "Attach to the head",
}
# Time and memory grow with the number of tags and labels; past these counts, "auto" economises.
MOST_TAGS = 100
MOST_WORDS_TIMES_LABELS = 100_000_000
LEAST_MEMORY = 16  # megabytes; Java does not start with much less

OPTIONS = [
    Option(
        "preset",
        "Preset",
        "default",
        "Tuned is more accurate, reads lemmas and features too, and takes about three times as long.",
        {"default": "MaltParser's own", "tuned": "Tuned on English"},
    ),
    Option("algorithm", "Algorithm", "nivreeager", "The transition system.", ALGORITHMS),
    Option(
        "pseudo_projective",
        "Pseudo-projective",
        "none",
        "Lift crossing arcs for training, and restore them after parsing.",
        MARKINGS,
    ),
    Option(
        "learner",
        "Learner",
        "liblinear",
        "LIBSVM takes hours on a treebank that LIBLINEAR learns in a minute.",
        {"liblinear": "LIBLINEAR", "libsvm": "LIBSVM (slow)"},
    ),
    Option(
        "feature_file",
        "Feature model",
        "",
        "An XML feature model over CoNLL-X columns. Without one, the algorithm's own is used.",
        file_pattern="*.xml",
    ),
    Option(
        "memory",
        "Memory (MB)",
        0,
        "The most that training may use; 0 allows three quarters of the machine's.",
    ),
    Option(
        "postag",
        "Tag in POSTAG",
        "auto",
        f"Automatic takes XPOS if it has at most {MOST_TAGS} values and tells more than UPOS.",
        {"auto": "Automatic", "xpos": "XPOS", "upos": "UPOS"},
    ),
    Option(
        "cost", "Cost (C)", 0.0, "Higher fits the training data more closely; 0 is the learner's default."
    ),
    Option(
        "labelling",
        "Choose labels",
        "auto",
        "After the transition needs less memory, but is less accurate; automatic does that for huge data.",
        {"auto": "Automatic", "joint": "With the transition", "separate": "After the transition"},
    ),
    Option(
        "covered_roots", "Covered roots", "none", "What to do with a root word under an arc.", COVERED_ROOTS
    ),
    Option(
        "lifting_order",
        "Lift first",
        "shortest",
        "Which crossing arc pseudo-projective training lifts first.",
        {"shortest": "The shortest arc", "deepest": "The deepest arc"},
    ),
    Option("allow_root", "Parse with the root", True, "Nivre and Covington: the root takes part in parsing."),
    Option("allow_reduce", "Allow early reduce", False, "Nivre: a word without a head may leave the stack."),
    Option("allow_shift", "Allow early shift", False, "Covington: shift before all pairs have been tried."),
    Option("features", "Features", "", "In place of a feature model: features, separated by semicolons."),
]


def flags(settings: Settings, root_label: str) -> list[str]:
    """For training and parsing alike. No setting is "auto" any more."""
    cost, marking = settings["cost"], settings["pseudo_projective"]
    if not (math.isfinite(cost) and cost >= 0):
        raise ParserError(
            f"The setting cost cannot be “{cost}”; use a positive number, or 0 for the default."
        )
    decisions = "T.TRANS+A.DEPREL" if settings["labelling"] == "joint" else "T.TRANS;A.DEPREL"
    # MaltParser adds these by itself only when it trains.
    decisions += "+A.PPLIFTED" * (marking in ("head", "path", "head+path"))
    decisions += "+A.PPPATH" * (marking in ("path", "head+path"))
    decisions += "+A.PPCOVERED" * (settings["covered_roots"] != "none")
    values = {
        "-a": settings["algorithm"],
        "-l": settings["learner"],
        "-gds": decisions,
        "-grl": root_label,
        "-pp": marking,
        "-pcr": settings["covered_roots"],
        "-plo": settings["lifting_order"],
        "-nr": str(settings["allow_root"]).lower(),
        "-cr": str(settings["allow_root"]).lower(),
        "-ne": str(settings["allow_reduce"]).lower(),
        "-cs": str(settings["allow_shift"]).lower(),
    }
    if cost:
        values["-lo"] = f"-c_{cost}"
    return [part for pair in values.items() for part in pair]


def parsing_flags(settings: Settings, right_arcs: int) -> list[str]:
    """Arc-eager can attach its leftover words; with other settings, that crashes or mislabels roots.

    It needs two classes of right arc: MaltParser drops the lowest-ranked class, and loops if none is left.
    """
    safe = settings["algorithm"] == "nivreeager" and settings["allow_root"] and right_arcs >= 2
    return ["-nt", "true"] if safe else []


def heap_flag(settings: Settings) -> str:
    memory = settings["memory"]
    if memory and memory < LEAST_MEMORY:
        raise ParserError(
            f"The setting memory is in megabytes; use at least {LEAST_MEMORY}, or 0 for automatic."
        )
    return f"-Xmx{memory}m" if memory else "-XX:MaxRAMPercentage=75"


def parsing_heap_flag(model_bytes: int, words: int) -> str:
    """Several times what parsing needs. Java allocates whatever sizes a damaged model states."""
    return f"-Xmx{256 + (20 * model_bytes + 1000 * words) // 2**20}m"
