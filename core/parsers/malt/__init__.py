"""The real MaltParser (Nivre, Hall and Nilsson 2006), run with Java."""

from typing import Any

import numpy as np

from core.errors import ParserError
from core.parsers.interface import Learned, Settings
from core.parsers.malt import conllx, features, mco, options
from core.parsers.malt.installation import find_jar
from core.parsers.malt.monitor import Monitor, TrainingMonitor, learning_multiple
from core.parsers.malt.options import OPTIONS
from core.parsers.malt.presets import with_preset
from core.parsers.malt.process import job_folder, run_malt
from core.parsers.registry import complete_settings
from core.progress import Progress
from core.treebank import Field, Treebank

__all__ = ["OPTIONS", "TITLE", "parse", "train"]

TITLE = "MaltParser"

_INPUT, _OUTPUT = "input.conll", "output.conll"


def train(treebank: Treebank, settings: Settings, seed: int, progress: Progress) -> Learned:
    jar, settings = find_jar(), with_preset(settings)
    if seed != 1:  # MaltParser has no seed of its own
        treebank = treebank.select(np.random.RandomState(seed).permutation(len(treebank)))
    labels = _labels_root_first(treebank)
    feature_list = features.chosen_features(settings)
    settled = {**_without_automatic(settings, treebank, labels), "feature_file": ""}
    settled["features"] = features.as_setting(feature_list)
    joint = settled["labelling"] == "joint"
    if not joint and settings["labelling"] == "auto":
        progress.warn(
            "To save memory, MaltParser will choose labels after transitions, which is less accurate. "
            "Set labelling to joint to prevent that."
        )
    multiple = learning_multiple(settled["learner"], treebank.word_count, len(labels), joint)
    progress.log(f"POSTAG is {settled['postag'].upper()}; {len(labels)} labels, {len(feature_list)} features")
    with job_folder(jar) as folder:
        conllx.write_conllx(folder / _INPUT, treebank, settled["postag"], labels)
        (folder / mco.FEATURE_FILE).write_bytes(features.to_xml(feature_list))
        arguments = ["-m", "learn", "-F", mco.FEATURE_FILE, *_shared_flags(settled)]
        monitor = TrainingMonitor(progress, len(treebank), multiple)
        run_malt(folder, options.heap_flag(settled), arguments, monitor)
        if monitor.counted != len(treebank):
            raise ParserError(f"MaltParser read only {monitor.counted} of {len(treebank)} sentences.")
        parts = mco.learned_parts(folder)
    if len(parts) < 2:
        raise ParserError(f"{treebank.name} gives MaltParser nothing to learn; it needs longer sentences.")
    return Learned({"settings": settled, "labels": labels}, parts)


def parse(learned: Learned, treebank: Treebank, progress: Progress) -> Treebank:
    jar = find_jar()
    settings, labels = _checked(learned.data)
    if conllx.untagged_share(treebank.column(Field[settings["postag"].upper()])) > 0.5:
        tag = settings["postag"].upper()
        progress.warn(f"This MaltParser model reads {tag}, which {treebank.name} lacks; expect poor trees.")
    with job_folder(jar) as folder:
        mco.build(folder, learned.arrays, features.to_xml(features.chosen_features(settings)), jar)
        conllx.write_conllx(folder / _INPUT, treebank, settings["postag"])
        arguments = ["-m", "parse", "-o", _OUTPUT, *_shared_flags(settings)]
        arguments += options.parsing_flags(settings, mco.count_right_arcs(learned.arrays))
        size = sum(part.nbytes for part in learned.arrays.values())
        heap = options.parsing_heap_flag(size, treebank.word_count)
        run_malt(folder, heap, arguments, Monitor(progress, len(treebank)))
        return treebank.with_trees(conllx.read_trees(folder / _OUTPUT, treebank.trees, labels))


def _shared_flags(settings: Settings) -> list[str]:
    return ["-i", _INPUT, *options.flags(settings, root_label=conllx.label_code(0))]


def _labels_root_first(treebank: Treebank) -> list[str]:
    """The first is the commonest label of roots, which words left without a head will get."""
    labels = treebank.trees.labels
    root = labels.values[np.bincount(labels.codes[treebank.trees.heads == 0]).argmax()]
    return [root, *sorted(set(labels.used_values()) - {root})]


def _without_automatic(settings: Settings, treebank: Treebank, labels: list[str]) -> dict[str, Any]:
    huge = treebank.word_count * len(labels) > options.MOST_WORDS_TIMES_LABELS
    automatic = {"postag": conllx.automatic_tag(treebank), "labelling": "separate" if huge else "joint"}
    return {**settings, **{key: value for key, value in automatic.items() if settings[key] == "auto"}}


def _checked(data: dict[str, Any]) -> tuple[Settings, list[str]]:
    """A model's settings and labels, which anyone may have written."""
    stored, labels = data.get("settings"), data.get("labels")
    if isinstance(stored, dict) and isinstance(labels, list):
        settings = complete_settings("malt", stored)
        writable = all(
            isinstance(label, str) and label and not set(label) & set("\t\r\n") for label in labels
        )
        if writable and not settings["feature_file"] and settings["postag"] != "auto":
            return settings, labels
    raise ParserError("The MaltParser model is damaged.")
